package gocmd

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
)

// An overlay is the content of the file that go's -overlay names.
type overlay struct{ Replace map[string]string }

const overlayName = "overlay.json"

// A generator writes the overlays that put one jink into one toolchain.
type generator struct {
	jink     Jink
	tools    *toolchain
	cache    cache
	identity string // of jink and of the toolchain's JSON sources
}

// prepare returns how jink fits the toolchain, and the overlay file that puts it there.
func (j Jink) prepare(t *toolchain, cache cache, fork bool) (target bundle.Target, overlay string, err error) {
	target, err = t.target()
	if err != nil {
		return target, "", err
	}
	if within(t.GOMODCACHE, string(cache)) {
		return target, "", errors.New("JINK_CACHE must be outside the module cache")
	}
	release, err := releaseOf(t, target)
	if err != nil {
		return target, "", err
	}
	self, err := digestOfExecutable() // it stands for the sources and for the code that rewrites them
	if err != nil {
		return target, "", err
	}
	g := &generator{j, t, cache, self + " " + release}
	target.Fork, target.Bridge = fork, target.HasV2
	if !testedReleases[release] {
		target.Bridge, err = g.tryOnce(target)
		if err != nil {
			return target, "", err
		}
	}
	overlay, err = g.overlayFor(target)
	return target, overlay, err
}

func (g *generator) overlayFor(target bundle.Target) (string, error) {
	entry := g.cache.path("overlay", g.identity, fmt.Sprint(target))
	return filepath.Join(entry, overlayName), g.cache.ensure(entry, func() (map[string][]byte, error) {
		sources, err := bundle.Make(g.jink.Sources, g.jink.Version, target)
		if err != nil {
			return nil, fmt.Errorf("jink's hooks do not apply to %s: %w", g.tools.GOVERSION, err)
		}
		files, o := map[string][]byte{}, overlay{Replace: map[string]string{}}
		for name, text := range sources {
			stored := name + ".txt" // gofmt and its kin would visit a cache inside a checkout
			files[stored] = text
			o.Replace[filepath.Join(target.GOROOT, "src", name)] = filepath.Join(entry, stored)
		}
		files[overlayName], err = json.MarshalIndent(o, "", "\t")
		return files, err
	})
}

func readOverlay(file string) (o overlay, err error) {
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &o)
	}
	if err != nil {
		return o, fmt.Errorf("reading the overlay %s: %w", file, err)
	}
	return o, nil
}

// combineOverlays returns a file with both jink's overlay and the user's, since go takes only one.
func combineOverlays(file string, line *commandLine, t *toolchain, cache cache) (string, error) {
	combined, err := readOverlay(file)
	if err != nil {
		return "", err
	}
	file, err = line.resolve(line.flags["overlay"])
	if err != nil {
		return "", err
	}
	users, err := readOverlay(file)
	if err != nil {
		return "", err
	}
	for from, to := range users.Replace {
		if path, err := line.resolve(from); err != nil {
			return "", err
		} else if within(t.jsonDir(), path) {
			return "", fmt.Errorf("the overlay %s changes %s, and so does jink", file, from)
		}
		combined.Replace[from] = to
	}
	text, err := json.Marshal(combined)
	if err != nil {
		return "", err
	}
	file = cache.path("combined", string(text))
	return file, cache.write(file, text, 0o666)
}

// digestOfExecutable runs before every build, so it uses two checksums that
// processors compute many times faster than SHA-256.
func digestOfExecutable() (string, error) {
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	first, second := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(io.MultiWriter(first, second), file)
	return fmt.Sprint(size, first.Sum32(), second.Sum32()), err
}

// digestOfCode identifies the Go and assembly files in a tree, without its tests.
func digestOfCode(tree fs.FS) (string, error) {
	sum := sha256.New()
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); err != nil || entry.IsDir() || ext != ".go" && ext != ".s" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		fmt.Fprintf(sum, "%q %d %s", name, len(text), text)
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:10]), err
}
