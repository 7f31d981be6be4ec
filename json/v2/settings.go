//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/bridge"
	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/encode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
)

// settings is what a list of options means to the codec. If it is zero, the
// standard library has to take the call.
type settings struct {
	cfg *option.Config
	enc *encode.Plans
	dec *decode.Plans
}

func newSettings(cfg *option.Config) settings {
	if cfg == nil {
		return settings{}
	}
	return settings{cfg, encode.For(cfg), decode.For(cfg)}
}

var defaults = sync.OnceValue(func() *settings { return new(newSettings(option.Parse(stdjson.JoinOptions()))) })

// cache holds the settings for the latest keys. A program has few, but indents can be any strings.
type cache[K any] struct {
	entries atomic.Pointer[[]cached[K]]
}

type cached[K any] struct {
	key K
	settings
}

func (c *cache[K]) all() []cached[K] {
	if p := c.entries.Load(); p != nil {
		return *p
	}
	return nil
}

func (c *cache[K]) add(key K, s settings) settings {
	const most = 64
	all := c.all()
	if len(all) == most {
		all = all[most/2:]
	}
	c.entries.Store(new(append(slices.Clip(all), cached[K]{key, s})))
	return s
}

// joinedKey identifies joined options. Functions count only by their types.
type joinedKey struct {
	bridge.Key
	marshalers, unmarshalers option.Funcs
}

var (
	byList   cache[[]Options]
	byJoined cache[joinedKey]
	byValue  cache[any] // without the bridge: what a result of JoinOptions points to
)

func settingsFor(opts []Options) settings {
	if len(opts) == 0 {
		return *defaults()
	}
	if slices.ContainsFunc(opts, mayChange) {
		return parse(opts)
	}
	for _, known := range byList.all() {
		if slices.Equal(known.key, opts) {
			return known.settings
		}
	}
	return byList.add(slices.Clone(opts), parse(opts))
}

// mayChange reports whether opt is more than a constant: a coder's options change
// as it works, and functions must not be kept alive.
func mayChange(opt Options) bool {
	if opt == nil {
		return false
	}
	kind := reflect.TypeOf(opt).Kind()
	return kind != reflect.Uint64 && kind != reflect.String &&
		(kind != reflect.Pointer || opt != stdjson.DefaultOptionsV1() && opt != stdjson.DefaultOptionsV2())
}

func parse(opts []Options) settings {
	if !bridge.On() {
		return parsePublic(stdjson.JoinOptions(opts...))
	}
	if o := bridge.OptionsOf(opts[0]); len(opts) == 1 && o != nil && !o.HasFuncs() {
		return settingsOf(o)
	}
	joined := stdjson.JoinOptions(opts...)
	o := bridge.OptionsOf(joined)
	s := settingsOf(o)
	if s.cfg != nil && o.HasFuncs() { // the engine finds the functions themselves there
		s.cfg = new(*s.cfg)
		s.cfg.Std = joined
	}
	return s
}

// settingsOf returns the settings for a call on a coder whose options are o.
func settingsOf(o *bridge.Options) settings {
	all := byJoined.all()
	for k := range all {
		if known := &all[k]; known.key.Is(o) && (!o.HasFuncs() ||
			sameFuncs(known.key.marshalers, o.MarshalFuncs()) && sameFuncs(known.key.unmarshalers, o.UnmarshalFuncs())) {
			return known.settings
		}
	}
	return learn(o)
}

// repeatsItself reports whether many functions in list take a type that an earlier one takes.
// That comes of a recursive method that joins its own to its caller's at each level. Plans for
// each such list would cost more than they save, and the input would decide how many there are.
func repeatsItself[C bridge.Encoder | bridge.Decoder](list []bridge.Func[C]) bool {
	const maxRepeats = 8
	repeats := 0
	for k := 0; k < len(list) && repeats <= maxRepeats; k++ {
		if slices.ContainsFunc(list[:k], func(earlier bridge.Func[C]) bool { return earlier.Type == list[k].Type }) {
			repeats++
		}
	}
	return repeats > maxRepeats
}

// learn makes the settings for o, and notes them for later calls.
func learn(o *bridge.Options) settings {
	if repeatsItself(o.MarshalFuncs()) || repeatsItself(o.UnmarshalFuncs()) {
		return settings{}
	}
	key := o.Key()
	plain := key.Options()
	public, quoted, useNumber := plain.Public()
	full := joinedKey{key, describe(o.MarshalFuncs()), describe(o.UnmarshalFuncs())}
	cfg := option.Parse(public)
	if cfg != nil {
		cfg.Std, cfg.Marshalers, cfg.Unmarshalers = plain.Std(), full.marshalers, full.unmarshalers
		if quoted {
			cfg.Flags |= option.Quoted
		}
		if useNumber {
			cfg.Flags |= option.UseNumber
		}
	}
	return byJoined.add(full, newSettings(cfg))
}

func describe[C bridge.Encoder | bridge.Decoder](list []bridge.Func[C]) (funcs option.Funcs) {
	for _, f := range list {
		funcs = append(funcs, option.Func{Type: f.Type, TakesCoder: f.MaySkip})
	}
	return funcs
}

func sameFuncs[C bridge.Encoder | bridge.Decoder](funcs option.Funcs, list []bridge.Func[C]) bool {
	return slices.EqualFunc(funcs, list, func(a option.Func, b bridge.Func[C]) bool { return a.Type == b.Type && a.TakesCoder == b.MaySkip })
}

// parsePublic does without the bridge, and so cannot see into lists of functions.
func parsePublic(joined Options) settings {
	_, hasMarshalers := stdjson.GetOption(joined, stdjson.WithMarshalers)
	_, hasUnmarshalers := stdjson.GetOption(joined, stdjson.WithUnmarshalers)
	value := reflect.Indirect(reflect.ValueOf(joined))
	if hasMarshalers || hasUnmarshalers || !value.Comparable() {
		return settings{}
	}
	key := value.Interface()
	for _, known := range byValue.all() {
		if known.key == key {
			return known.settings
		}
	}
	return byValue.add(key, newSettings(option.Parse(joined)))
}
