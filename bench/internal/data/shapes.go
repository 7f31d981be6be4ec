package data

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"
)

// Shapes are kinds of data that leave a fast library little to gain, or that defeat its guesses.
var Shapes = []Source{
	Generated("NestedIntegers", 1, newArcs),
	Generated("MostlyAbsent", 1, func(r *Rand) []sparseContact { return List(r, 1000, withFewFields[sparseContact]) }),
	Generated("MostlyNull", 1, func(r *Rand) []nullableContact { return List(r, 300, withFewFields[nullableContact]) }),
	Generated("Pointers", 1, func(r *Rand) []*machine { return List(r, 600, newMachine) }),
	Generated("EmbeddedTime", 1, func(r *Rand) []release { return List(r, 1500, newRelease) }),
	LongEscapedText,
}

// LongEscapedText is strings of several kilobytes, with an escape every few words, like source code or mail.
var LongEscapedText = Generated("LongEscapedText", 1, func(r *Rand) []post {
	return List(r, 40, func(r *Rand) post {
		var body strings.Builder
		for range r.Between(100, 400) {
			body.WriteString(r.Words(r.Between(1, 4)) + r.Pick("\n", "\n\t", "\n\t\t", ` "`, `" `, `\`, " <", "> "))
		}
		return post{r.IntN(1e6), r.Words(4), body.String()}
	})
})

// FewFields is a struct that wants two of its objects' many members.
var FewFields = written[[]contactName]("FewFields", 1, func(r *Rand) ([]byte, error) {
	return json.Marshal(List(r, 300, func(r *Rand) nullableContact { return withFields[nullableContact](r, 1) }))
})

type contactName struct {
	ID       int64  `json:"id"`
	LastName string `json:"last_name"`
}

// newArcs returns lines of small steps on a grid, as TopoJSON has them.
func newArcs(r *Rand) [][][]int {
	step := func(r *Rand) []int { return []int{r.Between(-40, 40), r.Between(-40, 40)} }
	return List(r, 3000, func(r *Rand) [][]int { return List(r, r.Between(2, 12), step) })
}

func withFewFields[T any](r *Rand) T { return withFields[T](r, 8) }

// withFields sets each of a struct's pointer fields with a chance of one in n.
func withFields[T any](r *Rand, n int) (v T) {
	for _, field := range reflect.ValueOf(&v).Elem().Fields() {
		if r.IntN(n) != 0 {
			continue
		}
		switch p := field.Addr().Interface().(type) {
		case **string:
			*p = new(r.Words(r.Between(1, 2)))
		case **int64:
			*p = new(r.Int64N(1e6))
		case **float64:
			*p = new(r.Price())
		case **bool:
			*p = new(r.Bool())
		}
	}
	return v
}

// nullableContact is a wide row whose empty columns are written as null.
type nullableContact struct {
	ID          *int64   `json:"id"`
	AccountID   *int64   `json:"account_id"`
	OwnerID     *int64   `json:"owner_id"`
	Salutation  *string  `json:"salutation"`
	FirstName   *string  `json:"first_name"`
	MiddleName  *string  `json:"middle_name"`
	LastName    *string  `json:"last_name"`
	Nickname    *string  `json:"nickname"`
	JobTitle    *string  `json:"job_title"`
	Department  *string  `json:"department"`
	Company     *string  `json:"company"`
	Email       *string  `json:"email"`
	SecondEmail *string  `json:"second_email"`
	Phone       *string  `json:"phone"`
	Mobile      *string  `json:"mobile"`
	Fax         *string  `json:"fax"`
	Website     *string  `json:"website"`
	Street      *string  `json:"street"`
	District    *string  `json:"district"`
	City        *string  `json:"city"`
	Region      *string  `json:"region"`
	Postcode    *string  `json:"postcode"`
	Country     *string  `json:"country"`
	Language    *string  `json:"language"`
	TimeZone    *string  `json:"time_zone"`
	Source      *string  `json:"source"`
	Campaign    *string  `json:"campaign"`
	Stage       *string  `json:"stage"`
	Notes       *string  `json:"notes"`
	Employees   *int64   `json:"employees"`
	Visits      *int64   `json:"visits"`
	Orders      *int64   `json:"orders"`
	Revenue     *float64 `json:"revenue"`
	Score       *float64 `json:"score"`
	Latitude    *float64 `json:"latitude"`
	Longitude   *float64 `json:"longitude"`
	Verified    *bool    `json:"verified"`
	Subscribed  *bool    `json:"subscribed"`
	DoNotCall   *bool    `json:"do_not_call"`
	Deleted     *bool    `json:"deleted"`
}

// sparseContact leaves them out.
type sparseContact struct {
	ID          *int64   `json:"id,omitempty"`
	AccountID   *int64   `json:"account_id,omitempty"`
	OwnerID     *int64   `json:"owner_id,omitempty"`
	Salutation  *string  `json:"salutation,omitempty"`
	FirstName   *string  `json:"first_name,omitempty"`
	MiddleName  *string  `json:"middle_name,omitempty"`
	LastName    *string  `json:"last_name,omitempty"`
	Nickname    *string  `json:"nickname,omitempty"`
	JobTitle    *string  `json:"job_title,omitempty"`
	Department  *string  `json:"department,omitempty"`
	Company     *string  `json:"company,omitempty"`
	Email       *string  `json:"email,omitempty"`
	SecondEmail *string  `json:"second_email,omitempty"`
	Phone       *string  `json:"phone,omitempty"`
	Mobile      *string  `json:"mobile,omitempty"`
	Fax         *string  `json:"fax,omitempty"`
	Website     *string  `json:"website,omitempty"`
	Street      *string  `json:"street,omitempty"`
	District    *string  `json:"district,omitempty"`
	City        *string  `json:"city,omitempty"`
	Region      *string  `json:"region,omitempty"`
	Postcode    *string  `json:"postcode,omitempty"`
	Country     *string  `json:"country,omitempty"`
	Language    *string  `json:"language,omitempty"`
	TimeZone    *string  `json:"time_zone,omitempty"`
	Source      *string  `json:"source,omitempty"`
	Campaign    *string  `json:"campaign,omitempty"`
	Stage       *string  `json:"stage,omitempty"`
	Notes       *string  `json:"notes,omitempty"`
	Employees   *int64   `json:"employees,omitempty"`
	Visits      *int64   `json:"visits,omitempty"`
	Orders      *int64   `json:"orders,omitempty"`
	Revenue     *float64 `json:"revenue,omitempty"`
	Score       *float64 `json:"score,omitempty"`
	Latitude    *float64 `json:"latitude,omitempty"`
	Longitude   *float64 `json:"longitude,omitempty"`
	Verified    *bool    `json:"verified,omitempty"`
	Subscribed  *bool    `json:"subscribed,omitempty"`
	DoNotCall   *bool    `json:"do_not_call,omitempty"`
	Deleted     *bool    `json:"deleted,omitempty"`
}

// machine has a pointer for every field, as the types of cloud SDKs do.
type machine struct {
	ID        *string    `json:"id,omitempty"`
	Kind      *string    `json:"kind,omitempty"`
	State     *string    `json:"state,omitempty"`
	Cores     *int32     `json:"cores,omitempty"`
	Memory    *int64     `json:"memory,omitempty"`
	Monitored *bool      `json:"monitored,omitempty"`
	Placement *placement `json:"placement,omitempty"`
	Tags      []*tag     `json:"tags,omitempty"`
}

type placement struct {
	Zone    *string `json:"zone,omitempty"`
	Tenancy *string `json:"tenancy,omitempty"`
}

type tag struct {
	Key   *string `json:"key,omitempty"`
	Value *string `json:"value,omitempty"`
}

func newMachine(r *Rand) *machine {
	return &machine{
		ID: new("i-" + r.Word() + r.Word()), Kind: new(r.Pick("small", "large", "metal")), State: new(r.Pick("running", "stopped")),
		Cores: new(int32(1) << r.IntN(7)), Memory: new(r.Int64N(1e6)), Monitored: new(r.Bool()),
		Placement: &placement{new(r.Pick("north-1a", "north-1b", "west-2a")), new("default")},
		Tags:      List(r, r.Between(1, 4), func(r *Rand) *tag { return &tag{new(r.Pick("name", "team", "stage")), new(r.Word())} }),
	}
}

// timestamp gets its JSON methods by embedding.
type timestamp struct{ time.Time }

type release struct {
	Name      string     `json:"name"`
	Created   timestamp  `json:"created"`
	Published *timestamp `json:"published"`
}

func newRelease(r *Rand) release { return release{r.Word(), timestamp{r.Time()}, &timestamp{r.Time()}} }
