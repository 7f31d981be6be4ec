package data

import (
	"encoding/json"
	"fmt"
)

// Row is one row of a database table.
type Row struct {
	ID       int64   `json:"id"`
	Customer string  `json:"customer"`
	SKU      string  `json:"sku"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
	Weight   float64 `json:"weight"`
	Shipped  bool    `json:"shipped"`
	Status   string  `json:"status"`
	Note     string  `json:"note"`
}

// rowSize is the mean length of a Row's text with its comma.
const rowSize = 209

// NewRow draws a row.
func NewRow(r *Rand) Row {
	return Row{
		ID:       r.Int64N(1e10),
		Customer: r.Words(2),
		SKU:      r.Word(),
		Quantity: r.Between(1, 500),
		Price:    r.Price(),
		Weight:   r.Float64() * 100,
		Shipped:  r.Bool(),
		Status:   r.Pick("new", "paid", "packed", "delivered", "returned"),
		Note:     r.Words(r.Between(2, 10)),
	}
}

// Rows is a []Row whose text has about size bytes.
func Rows(name string, size int) Source {
	s := Generated(name, 1, func(r *Rand) []Row { return List(r, max(size/rowSize, 1), NewRow) })
	s.Huge = size >= 50e6
	return s
}

// RowLines returns about size bytes of rows, one on each line.
func RowLines(size int) ([]byte, error) {
	r := NewRand("lines")
	lines := make([]byte, 0, size+4*rowSize)
	for len(lines) < size {
		line, err := json.Marshal(NewRow(r))
		if err != nil {
			return nil, fmt.Errorf("encoding a row: %w", err)
		}
		lines = append(append(lines, line...), '\n')
	}
	return lines, nil
}
