package gocmd

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestEntryAppearsWholeOrNotAtAll(t *testing.T) {
	c := cache(t.TempDir())
	entry := c.path("test")
	write := func(name string) func(string) error {
		return func(dir string) error { return os.WriteFile(filepath.Join(dir, name), nil, 0o666) }
	}
	if err := c.ensure(entry, func(dir string) error { return errors.Join(write("half")(dir), os.ErrClosed) }); err == nil || exists(entry) {
		t.Fatalf("a failed entry gives %v, and exists: %v", err, exists(entry))
	}
	err := c.ensure(entry, func(dir string) error { return errors.Join(c.ensure(entry, write("quicker")), write("slower")(dir)) })
	if left, _ := filepath.Glob(filepath.Join(string(c), "*", "*")); err != nil || len(left) != 1 || left[0] != filepath.Join(entry, "quicker") {
		t.Errorf("two runs at once give %v and leave %q", err, left)
	}
}

func TestStandInIsACopyWithoutLinks(t *testing.T) {
	symlink = func(string, string) error { return os.ErrPermission }
	defer func() { symlink = os.Symlink }()
	goroot := t.TempDir()
	if err := os.WriteFile(filepath.Join(goroot, "go"), []byte("program"), 0o555); err != nil {
		t.Fatal(err)
	}
	dir, err := cache(t.TempDir()).standIn(goroot)
	if err = errors.Join(err, os.RemoveAll(goroot)); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(filepath.Join(dir, "go")); string(text) != "program" {
		t.Errorf("the copy holds %q: %v", text, err)
	}
}
