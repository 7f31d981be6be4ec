package datacmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/access"
	"github.com/jink-json/jink/cmd/jink/internal/compression"
)

// rewrite replaces a file with what a task makes of it. The result goes to a
// new file beside it, which takes the name only once it is whole and on disk.
func (a *app) rewrite(path string, do task) error {
	target, err := filepath.EvalSymlinks(path) // a link stays a link
	if err != nil {
		return trouble{fmt.Errorf("cannot open: %w", reason(err))}
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return trouble{errors.New("cannot rewrite: not a regular file")}
	}
	if names := access.Links(target, info); names > 1 {
		return trouble{fmt.Errorf("cannot rewrite: the file has %d hard links, and the others would keep the old content; print the result and copy that over the file", names)}
	}
	temp, err := createTemp(filepath.Dir(target))
	if err != nil {
		return trouble{fmt.Errorf("cannot create a file beside it: %w", reason(err))}
	}
	defer temp.discard()
	if err := access.Copy(temp.File, target, info); err != nil {
		return trouble{fmt.Errorf("cannot rewrite: %w", err)}
	}
	failures := a.failures
	if err := a.writeResult(temp, path, do); err != nil || a.failures > failures {
		return err
	}
	// The mode comes last, since writing clears the set-ID bits.
	if err := errors.Join(temp.Chmod(info.Mode()), temp.Sync(), temp.Close()); err != nil {
		return trouble{err}
	}
	if err := temp.rename(target); err != nil {
		return trouble{fmt.Errorf("cannot replace: %w", reason(err))}
	}
	return nil
}

var (
	errLosesComments   = trouble{errors.New("cannot rewrite: the comments would be lost; 'jink set', 'jink delete' and 'jink patch --keep-layout' keep them")}
	errLosesSeparators = trouble{errors.New("cannot rewrite: the record separators of RFC 7464 would be lost")}
	errMayBeDamaged    = trouble{errors.New("cannot rewrite: " + damageCause)}
)

const damageCause = "the UTF-16 text has an invalid or unfinished character, or U+FFFD, which stands for one"

// writeResult writes what a task makes of a file, compressed as that file is.
func (a *app) writeResult(w io.Writer, path string, do task) (err error) {
	if format, _ := compression.Of(path); format != nil {
		compressor, startErr := format.NewWriter(w)
		if startErr != nil {
			return startErr
		}
		defer func() { err = cmp.Or(err, compressor.Close()) }()
		w = compressor
	}
	out := newOutput(w)
	return a.withInput(path, func(in *input) error {
		if err := do(in, out); err != nil {
			return err
		}
		if in.text.MayBeDamaged {
			return errMayBeDamaged
		}
		return cmp.Or(in.loses, out.Flush())
	})
}

// reason strips the names of files from an error of the file system.
func reason(err error) error {
	switch e := err.(type) {
	case *fs.PathError:
		return e.Err
	case *os.LinkError:
		return e.Err
	}
	return err
}

// distinctFiles drops each path that names an earlier file again, as patterns that overlap do. An edit
// such as deleting a first element must not be made twice. A path that cannot be followed stays, for its error.
func distinctFiles(paths []string) (distinct []string) {
	seen := map[string][]os.FileInfo{} // the key only keeps the lists short
	for _, path := range paths {
		target, linkErr := filepath.EvalSymlinks(path)
		info, statErr := os.Stat(path)
		if linkErr == nil && statErr == nil {
			key := fmt.Sprint(strings.ToLower(filepath.Base(target)), info.Size(), info.ModTime().UnixNano())
			if slices.ContainsFunc(seen[key], func(earlier os.FileInfo) bool { return os.SameFile(earlier, info) }) {
				continue
			}
			seen[key] = append(seen[key], info)
		}
		distinct = append(distinct, path)
	}
	return distinct
}
