// Package stdjson is all that the engine uses of encoding/json and
// encoding/json/v2: their types, and the calls that word errors or take work
// over. No other internal package imports those two, so `jink go` can build the
// engine into them by pointing this one at their original code.
//
// From Go 1.27 that puts the engine inside encoding/json/v2, which cannot name the
// types that encoding/json defines. So there the engine reaches them only through
// functions, and inside_v2.go takes the place of v1.go and v1_modern.go.
package stdjson
