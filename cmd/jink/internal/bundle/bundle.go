// Package bundle writes the source files that put jink inside a toolchain's encoding/json.
//
// The engine uses the standard types, and the standard entry points must call the
// engine. Two packages cannot import each other, so the engine's packages are
// merged into the standard one, their host, with a prefix on each top-level name.
// Where there are three, jsontext hosts what its own hooks need, and v2 the rest of the
// engine. So a program that links only one of those is served, and none has a package twice.
//
// Nothing here lists the engine's files or names: imports are followed from the
// packages under internal/overlay. Every line keeps its number.
package bundle

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

const (
	module  = "github.com/jink-json/jink/"
	stdV1   = "encoding/json"
	stdV2   = "encoding/json/v2"
	stdText = "encoding/json/jsontext"
)

// The build tags that a bundle sets for jink's files.
const (
	// insideV2Tag is set for a target that has v2. It swaps the files that import
	// encoding/json, which v2 cannot do, for ones that are bound to it at run time.
	insideV2Tag = "jink_inside_v2"
	// triedBridgeTag turns the bridge on for a Go release that the library has not been tested with.
	triedBridgeTag = "jink_tried_bridge"
	// NoBridgeTag turns the bridge off. Users may set it too.
	NoBridgeTag = "jinknobridge"
	// insideForkTag marks the file that joins Kubernetes's fork, and so is never set.
	insideForkTag = "jink_inside_fork"
)

// hooksFor names the package whose exported functions replace a standard package's.
var hooksFor = map[string]string{
	stdV1:   module + "internal/overlay/jsonv1",
	stdV2:   module + "internal/overlay/jsonv2",
	stdText: module + "internal/overlay/jsontext",
}

// A Target is the standard library that a bundle is for.
type Target struct {
	GOROOT string
	Minor  int  // of its version, such as 26
	HasV2  bool // its encoding/json is built on encoding/json/v2
	Bridge bool // jink may use jsontext's private state, in the bridge and in the hooks there
	Fork   bool // the build will compile Kubernetes's fork with [HookFork]
}

// hosts returns the standard packages that get hooks, each before those that import it.
func (t Target) hosts() []string {
	switch {
	case !t.HasV2:
		return []string{stdV1}
	case !t.Bridge:
		return []string{stdV2, stdV1}
	}
	return []string{stdText, stdV2, stdV1}
}

// tags returns those of jink's build tags that are set.
func (t Target) tags() []string {
	switch {
	case !t.HasV2:
		return nil
	case !t.Bridge:
		return []string{insideV2Tag, NoBridgeTag}
	}
	return []string{insideV2Tag, triedBridgeTag}
}

// bridgeTest joins Go's own tests, so that they fail where the bridge's layout check does.
const bridgeTest = `//go:build !` + NoBridgeTag + `

package json

import "testing"

func TestJinkBridgeIsOn(t *testing.T) {
	if !Jink_codec_bridge_On() {
		t.Error("the private layouts of this Go release are not the ones that jink's bridge knows")
	}
}
`

// Make returns the files to add to the target or to replace there, by their paths
// below GOROOT/src. They serve every platform and set of build tags. sources is
// the root of jink's module, and version is what [Inside] will find in a binary.
func Make(sources fs.FS, version string, target Target) (map[string][]byte, error) {
	b := &bundler{loader: newLoader(sources, target), hostOf: map[*unit]string{}}
	hosts := target.hosts()
	for _, host := range hosts {
		if _, err := b.load(host); err != nil {
			return nil, err
		}
		hooks, err := b.load(hooksFor[host])
		if err != nil {
			return nil, err
		}
		b.place(hooks, host)
	}
	files := map[string][]byte{}
	if target.Fork {
		frontEnd, err := b.load(module + "internal/" + forkFrontEnd)
		if err != nil {
			return nil, err
		}
		b.place(frontEnd, stdV1)
		files[stdV1+"/jink-fork-key.go"], err = forkKey(sources)
		if err != nil {
			return nil, err
		}
	}
	if target.Bridge {
		files[stdV2+"/jink-bridge_test.go"] = []byte(bridgeTest)
	}
	if err := b.chooseNames(hosts); err != nil {
		return nil, err
	}

	for _, host := range hosts {
		std := b.units[host]
		for _, hooks := range b.units[hooksFor[host]].files {
			if err := replaceCalls(hooks.syntax, std.files); err != nil {
				return nil, fmt.Errorf("in %s, %w", host, err)
			}
		}
		for _, f := range std.files {
			b.watchMethods(std, f, host)
			b.redirect(std, f)
			if len(f.edits) > 0 {
				files[path.Join(host, f.name)] = f.edited()
			}
		}
	}
	for i, u := range b.merged {
		// The number keeps packages in their order of initialisation. A dash, unlike
		// an underscore, adds no build constraint to a name.
		prefix := fmt.Sprintf("%s/jink%02d-%s-", b.hostOf[u], i, strings.ReplaceAll(shortPath(u), "/", "-"))
		for _, f := range u.files {
			b.watchMethods(u, f, b.hostOf[u])
			if err := b.merge(u, f); err != nil {
				return nil, err
			}
			files[prefix+f.name] = bytes.Replace(f.edited(), stampLiteral("unknown"), stampLiteral(version), 1)
		}
		for name, text := range u.assembly {
			files[prefix+name] = b.mergeAssembly(u, text)
		}
	}
	return files, nil
}

type bundler struct {
	*loader
	merged []*unit // jink's packages, each after those that it imports
	hostOf map[*unit]string
	names
}

// place gives a host to u and to all of jink that it imports, unless they have one.
func (b *bundler) place(u *unit, host string) {
	if b.hostOf[u] != "" {
		return
	}
	b.hostOf[u] = host
	for _, imported := range u.types.Imports() {
		if isOurs(imported.Path()) {
			b.place(b.units[imported.Path()], host)
		}
	}
	b.merged = append(b.merged, u)
}

func isOurs(importPath string) bool { return strings.HasPrefix(importPath, module) }

func shortPath(u *unit) string {
	return strings.TrimPrefix(strings.TrimPrefix(u.types.Path(), module), "internal/")
}
