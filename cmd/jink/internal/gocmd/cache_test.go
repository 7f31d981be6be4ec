package gocmd

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func newCache(t *testing.T) cache {
	c, err := makeCache(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEntryIsMendedAndOtherwiseKept(t *testing.T) {
	c, made := newCache(t), 0
	entry := c.path("test")
	source, sums := filepath.Join(entry, "dir", "source"), filepath.Join(entry, checksumsName)
	use := func() error {
		return c.ensure(entry, func() (map[string][]byte, error) {
			made++
			return map[string][]byte{"dir/source": []byte("text")}, nil
		})
	}
	if err := errors.Join(use(), use()); err != nil || made != 1 {
		t.Fatalf("a whole entry was made %d times: %v", made, err)
	}
	for name, damage := range map[string]func() error{
		"a file removed":       func() error { return os.Remove(source) },
		"a folder removed":     func() error { return os.RemoveAll(filepath.Dir(source)) },
		"a file emptied":       func() error { return os.Truncate(source, 0) },
		"a file zeroed":        func() error { return os.WriteFile(source, make([]byte, len("text")), 0o666) },
		"the list emptied":     func() error { return os.Truncate(sums, 0) },
		"a run killed halfway": func() error { return errors.Join(os.Remove(sums), os.Remove(source)) },
	} {
		if err := errors.Join(damage(), use()); err != nil || !holds(source, []byte("text")) || !isWhole(entry) {
			t.Errorf("%s: the entry is not mended: %v", name, err)
		}
	}
}

func TestOnlyOldPartialFilesAreRemoved(t *testing.T) {
	c, yesterday := newCache(t), time.Now().Add(-24*time.Hour)
	old, recent := filepath.Join(string(c), partialPrefix+"old"), filepath.Join(string(c), partialPrefix+"recent")
	err := errors.Join(os.WriteFile(old, nil, 0o666), os.WriteFile(recent, nil, 0o666), os.Chtimes(old, yesterday, yesterday))
	c.removeAbandoned()
	if err != nil || holds(old, nil) || !holds(recent, nil) {
		t.Errorf("the old file is kept: %v, and the recent one: %v; %v", holds(old, nil), holds(recent, nil), err)
	}
}

func TestStandInIsMended(t *testing.T) {
	defer func() { symlink = os.Symlink }()
	goroot := t.TempDir()
	if err := os.WriteFile(filepath.Join(goroot, "go"), []byte("program"), 0o555); err != nil {
		t.Fatal(err)
	}
	c := newCache(t)
	dir := c.path("toolchain", goroot)
	for _, step := range []struct {
		name   string
		damage func() error
	}{
		{"at first", func() error { return nil }},
		{"with a file for the link", func() error { return errors.Join(os.RemoveAll(dir), os.WriteFile(dir, nil, 0o666)) }},
		{"without links", func() error {
			symlink = func(string, string) error { return os.ErrPermission }
			return os.RemoveAll(dir)
		}},
		{"with the copy emptied", func() error { return os.Truncate(filepath.Join(dir, "go"), 0) }},
	} {
		damageErr := step.damage()
		got, err := c.standIn(goroot)
		if err := errors.Join(damageErr, err); err != nil || !holds(filepath.Join(got, "go"), []byte("program")) {
			t.Fatalf("%s, the stand-in lacks the program: %v", step.name, err)
		}
	}
}
