//go:build unix

package access

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/pkg/xattr"
	"golang.org/x/sys/unix"
)

// Copy gives f what governs access to the file at path, except for the mode,
// which the caller sets. It fails if someone would then have more access to f.
func Copy(f *os.File, path string, info fs.FileInfo) error {
	names, err := xattr.List(path)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("its extended attributes cannot be listed: %w", errors.Unwrap(err))
	}
	if err := copyOwner(f, path, info, slices.ContainsFunc(names, isACL)); err != nil {
		return err
	}
	return copyAttributes(f, path, names)
}

// isACL covers the names under which Linux keeps POSIX and NFS lists.
func isACL(name string) bool { return strings.HasPrefix(name, "system.") }

func copyOwner(f *os.File, path string, info fs.FileInfo, hasACL bool) error {
	old := info.Sys().(*syscall.Stat_t)
	// What counts is whether the new file has them, not whether they could be changed.
	_ = f.Chown(-1, int(old.Gid))
	_ = f.Chown(int(old.Uid), -1)
	newInfo, err := f.Stat()
	if err != nil {
		return err
	}
	now, mode := newInfo.Sys().(*syscall.Stat_t), info.Mode()
	// Another group changes nothing only if the group has just the rights of everyone else.
	if now.Gid != old.Gid && (mode>>3&7 != mode&7 || mode&fs.ModeSetgid != 0 || hasACL) {
		return fmt.Errorf("its group (%d) cannot be kept, and another would get that group's access", old.Gid)
	}
	if now.Uid != old.Uid && (mode&fs.ModeSetuid != 0 || unix.Access(path, unix.W_OK) != nil) {
		return fmt.Errorf("its owner (%d) cannot be kept, and you would get that owner's access", old.Uid)
	}
	return nil
}

// systemRecords are what the system notes about one file's content or history.
// They grant the file's readers nothing, and are not a program's to set.
var systemRecords = []string{"security.ima", "security.evm", "com.apple.macl", "com.apple.provenance"}

func copyAttributes(f *os.File, path string, names []string) error {
	// The folder may have handed down an ACL that the old file does not have.
	inherited, _ := xattr.FList(f)
	for _, name := range inherited {
		if isACL(name) && !slices.Contains(names, name) {
			if err := xattr.FRemove(f, name); err != nil {
				return fmt.Errorf("the folder's ACL would apply to it: %w", errors.Unwrap(err))
			}
		}
	}
	// An ACL goes last, as it may take away the right to set the others.
	for _, acl := range []bool{false, true} {
		for _, name := range names {
			if isACL(name) != acl || slices.Contains(systemRecords, name) {
				continue
			}
			if err := copyAttribute(f, path, name); err != nil {
				return fmt.Errorf("its extended attribute %q cannot be kept: %w", name, errors.Unwrap(err))
			}
		}
	}
	return nil
}

func copyAttribute(f *os.File, path, name string) error {
	value, err := xattr.Get(path, name)
	if err != nil {
		return err
	}
	// Setting a security label needs a privilege, even to the value that it has.
	if present, err := xattr.FGet(f, name); err == nil && bytes.Equal(present, value) {
		return nil
	}
	return xattr.FSet(f, name, value)
}

// Links returns the number of names that a file has.
func Links(_ string, info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Nlink) }
