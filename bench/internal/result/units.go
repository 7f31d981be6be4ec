package result

import (
	"math"
	"strconv"
)

// Number writes x with at least three significant digits, but at most two decimals.
func Number(x float64) string {
	decimals := 0
	switch {
	case math.Abs(x) < 9.995:
		decimals = 2
	case math.Abs(x) < 99.95:
		decimals = 1
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Rough writes x with two significant digits, which is what a timing can bear.
func Rough(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 1, 64), 64)
	decimals := 0
	for limit := 10.0; rounded > 0 && rounded < limit; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(rounded, 'f', decimals, 64)
}

// Count is Number without decimals that are all zero.
func Count(x float64) string {
	if math.Abs(x-math.Round(x)) < 0.005 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return Number(x)
}

// Bytes writes an amount of memory.
func Bytes(n float64) string {
	if n < 1024 {
		return strconv.FormatFloat(n, 'f', 0, 64) + " B"
	}
	return scaled(n/1024, 1024, "KiB", "MiB", "GiB")
}

// Nanoseconds writes a length of time.
func Nanoseconds(ns float64) string { return scaled(ns, 1000, "ns", "µs", "ms", "s") }

func scaled(x, step float64, units ...string) string {
	for x >= step && len(units) > 1 {
		x, units = x/step, units[1:]
	}
	return Number(x) + " " + units[0]
}

// Speed returns a cell's megabytes of JSON text per second.
func (c Case) Speed(cell Cell) float64 { return float64(c.Size) / cell.Time * 1000 }
