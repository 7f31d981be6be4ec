package gocmd

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A cache is the folder for generated files. An entry is a folder whose name stands
// for its content. Cleaners and crashes can damage one, so it is checked on each use
// and mended file by file. Runs can overlap, as they all write the same bytes.
type cache string

func openCache() (cache, error) {
	c, err := makeCache(os.Getenv("JINK_CACHE"))
	if err != nil {
		return "", fmt.Errorf("%w; set JINK_CACHE to a folder for generated files", err)
	}
	return c, nil
}

// makeCache prepares dir, which may lie inside a checkout.
func makeCache(dir string) (cache, error) {
	if dir == "" {
		users, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(users, "jink")
	}
	dir, err := filepath.Abs(filepath.Join(dir, "_files")) // go's ./... passes over such a name
	if err != nil {
		return "", err
	}
	// Untracked files would mark each binary's version as dirty.
	return cache(dir), cache(dir).write(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o666)
}

// path returns the place of the entry that these facts determine. The cache's own
// place is one of them, since entries hold absolute paths.
func (c cache) path(kind string, facts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", c, facts))
	return filepath.Join(string(c), fmt.Sprintf("%s-%x", kind, sum[:10]))
}

// checksumsName is the file that lists an entry's other files. It is written last.
const checksumsName = "checksums.json"

// ensure makes the entry whole. generate returns its files by their paths within it.
func (c cache) ensure(entry string, generate func() (map[string][]byte, error)) error {
	if isWhole(entry) {
		return nil
	}
	c.removeAbandoned()
	files, err := generate()
	if err != nil {
		return err
	}
	sums := map[string]uint32{}
	for name, text := range files {
		sums[name] = crc32.ChecksumIEEE(text)
		if err := c.write(filepath.Join(entry, name), text, 0o666); err != nil {
			return err
		}
	}
	list, err := json.Marshal(sums)
	if err != nil {
		return err
	}
	return c.write(filepath.Join(entry, checksumsName), list, 0o666)
}

func isWhole(entry string) bool {
	var sums map[string]uint32
	list, err := os.ReadFile(filepath.Join(entry, checksumsName))
	if err != nil || json.Unmarshal(list, &sums) != nil {
		return false
	}
	for name, sum := range sums {
		text, err := os.ReadFile(filepath.Join(entry, name))
		if err != nil || crc32.ChecksumIEEE(text) != sum {
			return false
		}
	}
	return len(sums) > 0
}

const partialPrefix = "partial-"

// write gives a file this content in one step, so that a running build never sees part of it.
func (c cache) write(file string, text []byte, mode fs.FileMode) error {
	if holds(file, text) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	partial := filepath.Join(string(c), partialPrefix+rand.Text())
	defer os.Remove(partial)
	if err := os.WriteFile(partial, text, mode); err != nil {
		return err
	}
	if err := os.Rename(partial, file); err != nil && !holds(file, text) { // another run may have been quicker
		return err
	}
	return nil
}

func holds(file string, text []byte) bool {
	found, err := os.ReadFile(file)
	return err == nil && bytes.Equal(found, text)
}

// removeAbandoned deletes what killed runs were writing. A failure leaves only litter.
func (c cache) removeAbandoned() {
	names, _ := fs.Glob(os.DirFS(string(c)), partialPrefix+"*")
	for _, name := range names {
		file := filepath.Join(string(c), name)
		if info, err := os.Lstat(file); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(file)
		}
	}
}

// symlink is a variable so that a test can take links away, as Windows does from most users.
var symlink = os.Symlink

// standIn returns a folder in the cache that has the content of goroot, which never changes.
func (c cache) standIn(goroot string) (string, error) {
	dir := c.path("toolchain", goroot)
	isLinked := func() bool {
		target, err := os.Readlink(dir)
		return err == nil && target == goroot
	}
	// Saving and restoring a cache can turn the link into a file or into a copy.
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() && !isLinked() {
		if err := os.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if symlink(goroot, dir) == nil || isLinked() {
		return dir, nil
	}
	return dir, c.mirror(goroot, dir)
}

// mirror copies the files that are missing from dir, or have another size there.
func (c cache) mirror(goroot, dir string) error {
	return fs.WalkDir(os.DirFS(goroot), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		original, err := entry.Info()
		if err != nil {
			return err
		}
		if copied, err := os.Stat(filepath.Join(dir, name)); err == nil && copied.Size() == original.Size() {
			return nil
		}
		text, err := os.ReadFile(filepath.Join(goroot, name))
		if err != nil {
			return err
		}
		return c.write(filepath.Join(dir, name), text, 0o666|original.Mode().Perm())
	})
}
