//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package coders

import (
	"encoding/json/v2"

	"github.com/jink-json/jink/bench/internal/data"
)

// An Input is a source with the options that every call on it is given.
type Input struct {
	data.Source
	Options []json.Options
}

// Inputs begin with rows that have no method, for comparison.
var Inputs = []Input{
	{Source: rows("PlainRows", data.NewRow)},
	{Source: rows("OptionalRows", func(r *data.Rand) optionalRow { return optionalRow{data.NewRow(r), newOptional(r)} })},
	{Source: data.Generated("SmallOne", 64, newSmallOne)},
	{Source: data.Generated("SmallFive", 64, newSmallFive)},
	{Source: data.Generated("LinkedList", 1, newLinkedList)},
	{Source: data.Generated("OrderedMap", 1, newOrderedMap)},
	{Source: rows("Union", newUnion)},
	{
		Source:  rows("Marshalers", func(r *data.Rand) flaggedRow { return flaggedRow{data.NewRow(r), flag(r.Bool())} }),
		Options: []json.Options{flagsAsWords},
	},
}

const rowCount = 500

func rows[T any](name string, generate func(*data.Rand) T) data.Source {
	return data.Generated(name, 1, func(r *data.Rand) []T { return data.List(r, rowCount, generate) })
}

type optionalRow struct {
	data.Row
	Coupon optional[string] `json:"coupon"`
}

type flaggedRow struct {
	data.Row
	Gift flag `json:"gift"`
}

func newOptional(r *data.Rand) optional[string] {
	if r.IntN(4) == 0 {
		return optional[string]{}
	}
	return optional[string]{r.Word(), true}
}

type smallOne struct {
	ID   int              `json:"id"`
	Tags []string         `json:"tags"`
	Name optional[string] `json:"name"`
}

func newSmallOne(r *data.Rand) smallOne {
	return smallOne{r.IntN(1e6), data.List(r, r.Between(1, 4), (*data.Rand).Word), newOptional(r)}
}

type smallFive struct {
	smallOne
	Email   optional[string] `json:"email"`
	Phone   optional[string] `json:"phone"`
	City    optional[string] `json:"city"`
	Country optional[string] `json:"country"`
}

func newSmallFive(r *data.Rand) smallFive {
	return smallFive{newSmallOne(r), newOptional(r), newOptional(r), newOptional(r), newOptional(r)}
}

type link struct {
	smallOne
	Next *link `json:"next"`
}

func newLinkedList(r *data.Rand) link {
	var head *link
	for range 3000 {
		head = &link{newSmallOne(r), head}
	}
	return *head
}

func newOrderedMap(r *data.Rand) orderedMap[data.Row] {
	return data.List(r, rowCount, func(r *data.Rand) member[data.Row] { return member[data.Row]{r.Words(3), data.NewRow(r)} })
}

func newUnion(r *data.Rand) nameOr[data.Row] {
	if r.Bool() {
		return nameOr[data.Row]{name: r.Word()}
	}
	return nameOr[data.Row]{value: new(data.NewRow(r))}
}
