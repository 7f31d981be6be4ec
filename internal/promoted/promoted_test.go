package promoted

import (
	"net/netip"
	"reflect"
	"testing"
	"time"
)

type (
	stamp  struct{ time.Time }
	nested struct{ stamp }
	wider  struct {
		time.Time
		Source netip.Addr
	}
	ownByValue     struct{ time.Time }
	ownByPointer   struct{ time.Time }
	ownDecoding    struct{ time.Time }
	generic[T any] struct{ time.Time }
	aroundOwn      struct{ ownByValue }
	// The methods of declaring are nearer than those of the time.
	shadowed struct {
		stamp
		declaring
	}
	byPointer struct{ *time.Time }
	named     struct{ Time time.Time }
)

func (ownByValue) MarshalJSON() ([]byte, error)    { return nil, nil }
func (ownByValue) UnmarshalJSON([]byte) error      { return nil }
func (*ownByPointer) MarshalJSON() ([]byte, error) { return nil, nil }
func (*ownByPointer) UnmarshalJSON([]byte) error   { return nil }
func (*ownDecoding) UnmarshalJSON([]byte) error    { return nil }
func (generic[T]) MarshalJSON() ([]byte, error)    { return nil, nil }
func (*generic[T]) UnmarshalJSON([]byte) error     { return nil }

func TestOnlyTheMethodsOfTimeCount(t *testing.T) {
	for value, want := range map[any][2]bool{
		stamp{}: {true, true}, nested{stamp{}}: {true, true}, wider{}: {true, true}, ownDecoding{}: {true, false},
		ownByValue{}: {}, ownByPointer{}: {}, generic[int]{}: {}, aroundOwn{ownByValue{}}: {}, shadowed{stamp{}, declaring{}}: {},
		byPointer{}: {}, named{}: {}, time.Time{}: {}, 0: {},
	} {
		typ := reflect.TypeOf(value)
		if got := [2]bool{FromTime(typ, MarshalJSON), FromTime(typ, UnmarshalJSON)}; got != want {
			t.Errorf("%v: got %v for encoding and decoding, want %v", typ, got, want)
		}
	}
}
