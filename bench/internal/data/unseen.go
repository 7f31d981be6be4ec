package data

// An Unseen is a type that a process meets for the first time when it is used.
type Unseen struct {
	New   func() any // a pointer to a zero value
	Value any        // a pointer to a filled value, whose text is the same for every Unseen
}

// UnseenTypes returns types of one shape, three structs with twenty fields in
// all, that are distinct for each Use. They come from type parameters because
// some libraries send types made by reflect down a slower path.
func UnseenTypes[Use any]() []Unseen {
	return []Unseen{
		unseen[[0]Use](), unseen[[1]Use](), unseen[[2]Use](), unseen[[3]Use](),
		unseen[[4]Use](), unseen[[5]Use](), unseen[[6]Use](), unseen[[7]Use](),
		unseen[[8]Use](), unseen[[9]Use](), unseen[[10]Use](), unseen[[11]Use](),
	}
}

type order[Tag any] struct {
	ID       int64             `json:"id"`
	Customer string            `json:"customer"`
	Paid     bool              `json:"paid"`
	Total    float64           `json:"total"`
	Coupon   *string           `json:"coupon"`
	Notes    []string          `json:"notes"`
	Labels   map[string]string `json:"labels"`
	Ship     *destination[Tag] `json:"ship"`
	Lines    []orderLine[Tag]  `json:"lines"`
}

type destination[Tag any] struct {
	Street  string  `json:"street"`
	City    string  `json:"city"`
	Zip     string  `json:"zip"`
	Country string  `json:"country"`
	Lat     float64 `json:"lat"`
	Lon     float64 `json:"lon"`
}

type orderLine[Tag any] struct {
	SKU      string  `json:"sku"`
	Title    string  `json:"title"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
	Gift     bool    `json:"gift,omitempty"`
}

func unseen[Tag any]() Unseen {
	r := NewRand("order")
	return Unseen{newOf[order[Tag]], &order[Tag]{
		r.Int64N(1e9), r.Words(2), true, r.Price(), new(r.Word()), []string{r.Words(3)},
		map[string]string{"channel": r.Word()},
		&destination[Tag]{r.Words(2), r.Word(), r.Word(), r.Word(), r.Price(), r.Price()},
		[]orderLine[Tag]{{r.Word(), r.Words(3), 2, r.Price(), true}},
	}}
}
