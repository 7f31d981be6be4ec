package gocmd

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// A cache is the folder for generated files. An entry is a folder whose name
// stands for its content. It appears whole or not at all, so runs can overlap or be killed.
type cache string

func openCache() (cache, error) {
	dir := os.Getenv("JINK_CACHE")
	if dir == "" {
		users, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("%w; set JINK_CACHE to a folder for generated files", err)
		}
		dir = filepath.Join(users, "jink")
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return "", fmt.Errorf("%w; set JINK_CACHE to a folder for generated files", err)
	}
	return cache(dir), nil
}

// path returns the place of the entry that these facts determine. The cache's own
// place is one of them, since entries hold absolute paths.
func (c cache) path(kind string, facts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", c, facts))
	return filepath.Join(string(c), fmt.Sprintf("%s-%x", kind, sum[:10]))
}

// ensure makes the entry at path if it is missing. fill writes its files to another folder.
func (c cache) ensure(path string, fill func(dir string) error) error {
	if exists(path) {
		return nil
	}
	scratch, err := os.MkdirTemp(string(c), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	dir := filepath.Join(scratch, "entry") // unlike scratch, it follows the umask
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	if err := fill(dir); err != nil {
		return err
	}
	if err := os.Rename(dir, path); err != nil && !exists(path) { // another run may have been quicker
		return err
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// symlink is a variable so that a test can take links away, as Windows does from most users.
var symlink = os.Symlink

// standIn returns a folder in the cache that has the content of goroot, which never changes.
func (c cache) standIn(goroot string) (string, error) {
	entry := c.path("toolchain", goroot)
	return filepath.Join(entry, "go"), c.ensure(entry, func(dir string) error {
		if symlink(goroot, filepath.Join(dir, "go")) == nil {
			return nil
		}
		return os.CopyFS(filepath.Join(dir, "go"), os.DirFS(goroot))
	})
}
