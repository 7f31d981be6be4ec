package verify

import (
	"encoding"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/overlay"
	"github.com/jink-json/jink/internal/promoted"
)

// Watch returns what to call a user's method on: receiver itself, or a stand-in
// while this goroutine is recording or repeating a call.
//
// The bundler turns each x.MarshalJSON and its kin, where x is an interface, into
// Watch(x).MarshalJSON, in the standard code and in the engine alike. Keep it inlinable.
func Watch[I any](receiver I) I {
	if overlay.VerifyEvery != 0 {
		return watch(receiver)
	}
	return receiver
}

//go:noinline
func watch[I any](receiver I) I {
	if s, ok := standInFor(receiver).(I); ok {
		return s
	}
	return receiver
}

// standInFor returns nil if receiver's method should simply run.
func standInFor(receiver any) any {
	w := currentWatcher()
	if r, ok := w.(*record); w == nil || receiver == nil || ok && r.inMethod {
		return nil
	}
	t := reflect.TypeOf(receiver)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if isBuiltIn(t) {
		return nil
	}
	return &standIn{w, receiver, t}
}

// isBuiltIn reports whether t's methods have no effects. The engine does the work
// of these types itself, so it is their output that is compared.
func isBuiltIn(t reflect.Type) bool {
	return t.PkgPath() == "time" || strings.HasPrefix(t.PkgPath()+"/", "encoding/json/")
}

// A watcher is a [record] or a [repeat].
type watcher interface {
	// outcomeOf is given a call of a method, its receiver, and a function that runs it.
	outcomeOf(call methodCall, receiver any, run func() outcome) outcome
}

var (
	watchers     sync.Map     // from a goroutine to its innermost watcher
	watcherCount atomic.Int64 // saves the look-up while there are none
)

func currentWatcher() watcher {
	if watcherCount.Load() == 0 {
		return nil
	}
	found, _ := watchers.Load(goroutine())
	w, _ := found.(watcher)
	return w
}

// watching runs f with w as the watcher of this goroutine.
func watching(w watcher, f func()) {
	self := goroutine()
	outer, nested := watchers.Swap(self, w)
	watcherCount.Add(1)
	defer func() {
		watcherCount.Add(-1)
		if nested {
			watchers.Store(self, outer)
		} else {
			watchers.Delete(self)
		}
	}()
	f()
}

// A standIn has every method that JSON code looks for, and passes its calls to a watcher.
type standIn struct {
	watcher  watcher
	receiver any
	typ      reflect.Type // of the receiver, or of what that points to
}

func (s *standIn) encoding(method string, run func() outcome) outcome {
	call := methodCall{typ: s.typ, method: method, state: stateOf(s.receiver)}
	return s.watcher.outcomeOf(call, s.receiver, run)
}

func (s *standIn) decoding(method string, text []byte, run func() error) error {
	call := methodCall{typ: s.typ, method: method, decodes: true, text: string(text)}
	return s.watcher.outcomeOf(call, s.receiver, func() outcome {
		if err := run(); err != nil {
			return outcome{err: err}
		}
		return outcome{decoded: copyOfDecoded(s.receiver)}
	}).err
}

func textOutcome(text []byte, err error) outcome { return outcome{text: text, err: err} }

func (s *standIn) MarshalJSON() ([]byte, error) {
	if promoted.FromTime(s.typ, promoted.MarshalJSON) { // as for isBuiltIn
		return s.receiver.(jsonMarshaler).MarshalJSON()
	}
	o := s.encoding("MarshalJSON", func() outcome { return textOutcome(s.receiver.(jsonMarshaler).MarshalJSON()) })
	return o.text, o.err
}

func (s *standIn) MarshalText() ([]byte, error) {
	o := s.encoding("MarshalText", func() outcome { return textOutcome(s.receiver.(encoding.TextMarshaler).MarshalText()) })
	return o.text, o.err
}

func (s *standIn) AppendText(b []byte) ([]byte, error) {
	var whole []byte
	ran := false
	o := s.encoding("AppendText", func() (o outcome) {
		ran = true
		whole, o.err = s.receiver.(encoding.TextAppender).AppendText(b)
		o.text = whole[min(len(b), len(whole)):]
		return o
	})
	if ran {
		return whole, o.err
	}
	return append(b, o.text...), o.err
}

func (s *standIn) IsZero() bool {
	return s.encoding("IsZero", func() outcome { return outcome{isZero: s.receiver.(zeroer).IsZero()} }).isZero
}

func (s *standIn) UnmarshalJSON(text []byte) error {
	if promoted.FromTime(s.typ, promoted.UnmarshalJSON) { // as for isBuiltIn
		return s.receiver.(jsonUnmarshaler).UnmarshalJSON(text)
	}
	return s.decoding("UnmarshalJSON", text, func() error { return s.receiver.(jsonUnmarshaler).UnmarshalJSON(text) })
}

func (s *standIn) UnmarshalText(text []byte) error {
	return s.decoding("UnmarshalText", text, func() error { return s.receiver.(encoding.TextUnmarshaler).UnmarshalText(text) })
}

// This package may be merged into one below encoding/json, so it has its own names for these.
type (
	jsonMarshaler   interface{ MarshalJSON() ([]byte, error) }
	jsonUnmarshaler interface{ UnmarshalJSON([]byte) error }
	zeroer          interface{ IsZero() bool }
)
