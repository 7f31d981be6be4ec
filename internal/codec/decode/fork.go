package decode

import (
	"slices"
	"strconv"

	"github.com/jink-json/jink/internal/codec/input"
	"github.com/jink-json/jink/internal/codec/option"
	"github.com/jink-json/jink/internal/codec/trail"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// ForFork returns new plans for a fork of encoding/json from before Go 1.27, whatever the toolchain.
func ForFork(cfg *option.Config) *Plans { return newPlans(cfg, classicRules()) }

// UnmarshalListingUnknown is Unmarshal as the strict mode of sigs.k8s.io/json has it: under
// option.RejectUnknownMembers, an unknown name is no error, and its path is returned instead.
func (ps *Plans) UnmarshalListingUnknown(data []byte, v any, cfg *option.Config, src Source) (paths []string, err error) {
	target := ps.root(v, cfg)
	if target == nil || mem.Unbox(v).Data == nil || plainlyInvalid(data) {
		return nil, ps.Unmarshal(data, v, cfg, src)
	}
	d, unknown := ps.begin(&decoders, cfg, target), new(unknownPaths)
	d.call.unknown = unknown
	d.unmarshal(data, v, src)
	d.call.unknown = nil
	return unknown.paths, d.end()
}

// maxUnknownPaths is where that package stops listing.
const maxUnknownPaths = 100

// unknownPaths are distinct, and written like items[2].name.
type unknownPaths struct{ paths []string }

// add lists the current member of in.
func (u *unknownPaths) add(in *input.Text) {
	if len(u.paths) == maxUnknownPaths {
		return
	}
	var path []byte
	for depth, level := range in.Trail.Levels[1 : in.Depth()+1] {
		if level.Name == trail.Array {
			path = append(strconv.AppendInt(append(path, '['), int64(level.Count), 10), ']')
			continue
		}
		if depth > 0 {
			path = append(path, '.')
		}
		path, _, _ = wire.AppendUnquote(path, in.Buf[level.Name:])
	}
	if !slices.Contains(u.paths, mem.String(path)) {
		u.paths = append(u.paths, string(path))
	}
}
