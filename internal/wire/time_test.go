package wire

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"
)

// checkTime holds both directions to package time, and reports whether text was parsed here.
func checkTime(t *testing.T, text []byte) bool {
	t.Helper()
	got, size := ParseTime(text)
	if size == 0 {
		return false
	}
	var want time.Time
	err := want.UnmarshalText(text[:size])
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("ParseTime(%q) = %v, want %v, %v", text, got, want, err)
	}
	checkPutTime(t, got)
	return true
}

func checkPutTime(t *testing.T, v time.Time) bool {
	t.Helper()
	buf := make([]byte, NumberRoom)
	got := buf[:PutTime(buf, 0, &v)]
	if want, err := v.MarshalText(); len(got) > 0 && (err != nil || string(got) != string(want)) {
		t.Fatalf("PutTime(%v) = %s, want %s, %v", v, got, want, err)
	}
	return len(got) > 0
}

func TestTimesAgreeWithPackageTime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const cases = 100_000
	var written, parsed int
	for range cases {
		nanos := r.Int64N(1e9)
		v := time.Unix(r.Int64N(317e9)-63e9, nanos-nanos%int64(intPowers[r.IntN(9)])*r.Int64N(2))
		v = v.In([]*time.Location{time.UTC, time.Local, time.FixedZone("", 900*(r.IntN(200)-100))}[r.IntN(3)])
		if checkPutTime(t, v) {
			written++
		}
		text := v.AppendFormat(nil, time.RFC3339Nano)
		if checkTime(t, text) {
			parsed++
		}
		text[r.IntN(len(text))] = "0123456789:-+.,TZtz /"[r.IntN(21)]
		checkTime(t, text)
		checkTime(t, text[:r.IntN(len(text))])
	}
	if min(written, parsed) < cases*9/10 {
		t.Errorf("of %d times, only %d were written and %d parsed", cases, written, parsed)
	}
}

func FuzzTime(f *testing.F) {
	f.Add([]byte("2006-01-02T15:04:05.999999999+07:00"))
	f.Add([]byte("0000-02-28T23:59:59Z"))
	f.Fuzz(func(t *testing.T, text []byte) { checkTime(t, text) })
}
