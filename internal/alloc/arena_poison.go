package alloc

import (
	"math"
	"reflect"

	"github.com/jink-json/jink/internal/mem"
)

const poisons = mem.RaceDetector

// What an arena leaves in the memory that it takes back, in builds with the race detector.
const (
	poisonByte   = 0xDB // a run of it is not UTF-8
	poisonWord   = poisonByte * 0x0101010101010101
	poisonString = "<used after arena.Reset>"
)

func poisonBytes(b []byte) {
	for i := range b {
		b[i] = poisonByte
	}
}

// poison marks the strings and numbers in v, which is zero. It passes over
// unexported fields, for which only their package knows what is safe.
func poison(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			poison(v.Field(i))
		}
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range v.Len() {
			poison(v.Index(i))
		}
	case !v.CanSet():
	case kind == reflect.String:
		v.SetString(poisonString)
	case v.CanInt():
		v.SetInt(poisonWord - 1<<64)
	case v.CanUint():
		v.SetUint(poisonWord)
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(poisonWord))
	}
}
