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

// overlayFor returns the overlay file that puts j into a toolchain.
func (j Jink) overlayFor(t *toolchain, cache cache, progress io.Writer) (string, error) {
	target, err := t.target()
	if err != nil {
		return "", err
	}
	if within(t.GOMODCACHE, string(cache)) {
		return "", errors.New("JINK_CACHE must be outside the module cache")
	}
	release, err := releaseOf(t, target)
	if err != nil {
		return "", err
	}
	self, err := digestOfExecutable() // it stands for the sources and for the code that rewrites them
	if err != nil {
		return "", err
	}
	entry := cache.path("overlay", self, release, fmt.Sprint(target))
	err = cache.ensure(entry, func(dir string) error {
		files, err := bundle.Make(j.Sources, j.Version, target)
		if err != nil {
			return fmt.Errorf("jink's hooks do not apply to %s: %w", t.GOVERSION, err)
		}
		return writeBundle(files, t.GOROOT, dir, entry)
	})
	if err == nil && !testedReleases[release] {
		err = tryOnce(t, entry, progress)
	}
	return filepath.Join(entry, overlayName), err
}

// writeBundle writes files and their overlay to dir, which will be renamed to entry.
func writeBundle(files map[string][]byte, goroot, dir, entry string) error {
	o := overlay{Replace: map[string]string{}}
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			return err
		}
		o.Replace[filepath.Join(goroot, "src", name)] = filepath.Join(entry, name)
	}
	return o.write(dir)
}

func (o overlay) write(dir string) error {
	text, err := json.MarshalIndent(o, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, overlayName), text, 0o666)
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
	if file, err = line.resolve(line.overlay); err != nil {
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
	entry := cache.path("combined", fmt.Sprintf("%q", combined.Replace))
	return filepath.Join(entry, overlayName), cache.ensure(entry, combined.write)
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
