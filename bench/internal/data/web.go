package data

// variety is the number of different values in a small source.
const variety = 256

// Web are the small structs of a typical web service.
// To add one, declare it and its generator here and give it an entry.
var Web = []Source{
	Generated("User", variety, newUser),
	Generated("Vehicle", variety, newVehicle),
	Generated("Family", variety, newFamily),
}

// User is flat: seven scalar fields.
//
//easyjson:json
type User struct {
	ID      int64   `json:"id"`
	Name    string  `json:"name"`
	Email   string  `json:"email"`
	Age     int     `json:"age"`
	Active  bool    `json:"active"`
	Balance float64 `json:"balance"`
	Country string  `json:"country"`
}

func newUser(r *Rand) User {
	return User{
		ID:      r.Int64N(1e9),
		Name:    r.Words(2),
		Email:   r.Word() + "@" + r.Word() + ".example",
		Age:     r.Between(1, 99),
		Active:  r.Bool(),
		Balance: r.Price(),
		Country: r.Pick("BR", "CN", "DE", "IN", "JP", "NG", "US"),
	}
}

// Vehicle has a fixed array, and pointers to a struct, a slice and a map.
//
//easyjson:json
type Vehicle struct {
	Make     string             `json:"make"`
	Year     int                `json:"year"`
	Pressure [4]float32         `json:"tire_pressure"`
	Owner    *User              `json:"owner"`
	Extras   *[]string          `json:"extras"`
	Parts    *map[string]string `json:"parts"`
}

func newVehicle(r *Rand) Vehicle {
	parts := map[string]string{}
	for range r.Between(1, 4) {
		parts[r.Word()] = r.Word()
	}
	return Vehicle{
		Make:     r.Word(),
		Year:     r.Between(1980, 2026),
		Pressure: [4]float32(List(r, 4, func(r *Rand) float32 { return float32(r.Between(180, 260)) / 100 })),
		Owner:    new(newUser(r)),
		Extras:   new(List(r, r.Between(1, 5), (*Rand).Word)),
		Parts:    &parts,
	}
}

// Family holds a slice of users.
//
//easyjson:json
type Family struct {
	Surname string `json:"surname"`
	Address string `json:"address"`
	Members []User `json:"members"`
}

func newFamily(r *Rand) Family {
	return Family{Surname: r.Word(), Address: r.Words(4), Members: List(r, r.Between(2, 8), newUser)}
}
