//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/codec/encode"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/stdjson"
)

// settings is what a list of options means to the codec. Where a set of plans is
// nil, the standard library has to take the call.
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

var defaults = sync.OnceValue(func() *settings { return new(newSettings(option.Parse(jsonv2.JoinOptions()))) })

// maxCached bounds each cache of settings, since indents can be any strings.
const maxCached = 64

// listed is the settings for a list of options that cannot change.
type listed struct {
	opts []Options
	settings
}

var (
	lists       atomic.Pointer[[]listed]
	joined      sync.Map // the value behind a result of JoinOptions, without functions, to settings
	joinedCount atomic.Int32
)

func settingsFor(opts []Options) settings {
	if len(opts) == 0 {
		return *defaults()
	}
	if slices.ContainsFunc(opts, mayChange) {
		return parse(opts)
	}
	var known []listed
	if p := lists.Load(); p != nil {
		known = *p
	}
	for i := range known {
		if slices.Equal(known[i].opts, opts) {
			return known[i].settings
		}
	}
	s := parse(opts)
	if len(known) < maxCached {
		lists.Store(new(append(slices.Clip(known), listed{slices.Clone(opts), s})))
	}
	return s
}

// mayChange reports whether opt is more than a constant: a coder's options change
// as it works, and functions must not be kept alive.
func mayChange(opt Options) bool {
	if opt == nil {
		return false
	}
	kind := reflect.TypeOf(opt).Kind()
	return kind != reflect.Uint64 && kind != reflect.String &&
		(kind != reflect.Pointer || opt != stdjson.DefaultOptionsV1() && opt != jsonv2.DefaultOptionsV2())
}

func parse(opts []Options) settings {
	all := jsonv2.JoinOptions(opts...)
	marshalers, hasMarshalers := jsonv2.GetOption(all, jsonv2.WithMarshalers)
	unmarshalers, hasUnmarshalers := jsonv2.GetOption(all, jsonv2.WithUnmarshalers)
	hasFuncs, plain := hasMarshalers || hasUnmarshalers, all
	if hasFuncs {
		plain = option.WithoutFuncs(all)
	}
	s := parsePlain(plain)
	if !hasFuncs || s.cfg == nil {
		return s
	}
	s.cfg = new(*s.cfg)
	s.cfg.Std = all
	find := recorder.Load()
	if marshalers != nil {
		if s.enc = nil; find != nil {
			s.cfg.Marshalers = find.marshalers(marshalers)
		}
		if s.cfg.Marshalers != nil {
			s.enc = encode.For(s.cfg)
		}
	}
	if unmarshalers != nil {
		if s.dec = nil; find != nil {
			s.cfg.Unmarshalers = find.unmarshalers(unmarshalers)
		}
		if s.cfg.Unmarshalers != nil {
			s.dec = decode.For(s.cfg)
		}
	}
	return s
}

// parsePlain returns the settings for a result of JoinOptions that has no functions.
func parsePlain(opts Options) settings {
	value := reflect.Indirect(reflect.ValueOf(opts))
	if !value.Comparable() {
		return newSettings(option.Parse(opts))
	}
	key := value.Interface()
	if s, ok := joined.Load(key); ok {
		return s.(settings)
	}
	s := newSettings(option.Parse(opts))
	if joinedCount.Add(1) > 16*maxCached {
		joined.Clear()
		joinedCount.Store(0)
	}
	joined.Store(key, s)
	return s
}
