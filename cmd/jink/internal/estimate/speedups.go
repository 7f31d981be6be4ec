package estimate

import "math"

// A kind is a kind of call that jink go reaches.
type kind int

const (
	decoding kind = iota
	encoding
	readingTokens // Decoder.Token and More
	wholeText     // Valid, Compact, Indent, and jsontext's calls on whole values
	kindCount
)

var kindNames = [kindCount]string{"decoding", "encoding", "reading tokens", "checking and formatting text"}

// A dialect is the standard code that serves a call.
type dialect int

const (
	classic dialect = iota // encoding/json up to Go 1.26
	fork                   // Kubernetes's fork of that, sigs.k8s.io/json
	v1OnV2                 // encoding/json from Go 1.27
	v2                     // encoding/json/v2 and jsontext
	dialectCount
)

// A part is what a call was doing when it was sampled.
type part int

const (
	work       part = iota // on text, and with reflection
	nestedWork             // the same in a call from a method, whose text is mostly short
	values                 // allocating results and filling maps, which jink has to do as well
	scratch                // growing slices and buffers, which jink mostly saves
)

// speedups says how many times as fast jink does each part of each kind of call. It is all
// that an estimate knows of jink. To check a row, profile a program that makes only that
// kind of call, and compare the estimate with the ratio that it measures.
var speedups = [kindCount]struct {
	work            [dialectCount]float64 // classic, fork, v1OnV2, v2
	nested          float64               // multiplies work, for nestedWork
	values, scratch float64               // each with the collection that it causes
}{
	decoding:      {work: [...]float64{12, 20, 6, 5.2}, nested: 0.5, values: 1, scratch: 4},
	encoding:      {work: [...]float64{4.4, 4.4, 4.8, 3.6}, nested: 0.8, values: 2.5, scratch: 3},
	readingTokens: {work: [...]float64{6, 6, 2, 2}, nested: 1, values: 1.05, scratch: 2},
	wholeText:     {work: [...]float64{15, 15, 6, 3}, nested: 0.6, values: 1, scratch: 1.5},
}

// speedup returns how many times as fast an account's work becomes.
func (a account) speedup() float64 {
	row := speedups[a.kind]
	switch {
	case a.owner != reached:
		return 1
	case a.part == values:
		return row.values
	case a.part == scratch:
		return row.scratch
	case a.part == nestedWork:
		return row.work[a.dialect] * row.nested
	}
	return row.work[a.dialect]
}

// rangeAround returns the range for an expected gain. Speed-ups vary with the data, which
// a profile does not show, and that matters more the more of the time they apply to.
func rangeAround(expected float64) Gain {
	const (
		leastSpread = 1.03 // what the layout of a new binary can change
		mostSpread  = 1.22
	)
	spread := min(leastSpread*math.Pow(expected, 0.6), mostSpread)
	return Gain{Low: math.Ceil(expected/spread*100) / 100, High: math.Floor(expected*spread*100) / 100}
}
