package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pkg/xattr"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
)

func writeFile(t *testing.T, dir, text string) string {
	path := filepath.Join(dir, "a.json")
	if err := os.WriteFile(path, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRewriteDoesNotSplitHardLinks(t *testing.T) {
	needCommand(t)
	path := writeFile(t, t.TempDir(), "[1]")
	if err := os.Link(path, path+"2"); err != nil {
		t.Skip(err)
	}
	out, err := exec.Command("jink", "set", "-w", "/0", "2", path).CombinedOutput()
	if text, _ := os.ReadFile(path); err == nil || string(text) != "[1]" || !bytes.Contains(out, []byte("2 hard links")) {
		t.Errorf("%v, %s, the file holds %s", err, out, text)
	}
}

const accessACL = "system.posix_acl_access"

// sharedACL is user::rw- user:1234:rw- group::--- mask::rw- other::---.
func sharedACL() []byte {
	const nobody = 1<<32 - 1
	acl := binary.LittleEndian.AppendUint32(nil, 2)
	for _, entry := range [][3]uint32{{1, 6, nobody}, {2, 6, 1234}, {4, 0, nobody}, {16, 6, nobody}, {32, 0, nobody}} {
		acl = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(acl, entry[0]|entry[1]<<16), entry[2])
	}
	return acl
}

func TestRewriteKeepsAttributes(t *testing.T) {
	needCommand(t)
	path := writeFile(t, t.TempDir(), "[1]")
	want := map[string][]byte{accessACL: sharedACL(), "user.note": []byte("kept")}
	for name, value := range want {
		if err := xattr.Set(path, name, value); err != nil {
			t.Skip(err)
		}
	}
	if out, err := exec.Command("jink", "fmt", "-w", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name, value := range want {
		if got, err := xattr.Get(path, name); !bytes.Equal(got, value) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestRewriteInheritsNoACL(t *testing.T) {
	needCommand(t)
	dir := t.TempDir()
	path := writeFile(t, dir, "[1]")
	if err := xattr.Set(dir, "system.posix_acl_default", sharedACL()); err != nil {
		t.Skip(err)
	}
	if out, err := exec.Command("jink", "fmt", "-w", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if acl, err := xattr.Get(path, accessACL); err == nil {
		t.Errorf("the file has the ACL %q", acl)
	}
}

func TestRewriteGivesNoOneElseAccess(t *testing.T) {
	needCommand(t)
	if os.Getuid() != 0 {
		t.Skip("only root can set up files of other users")
	}
	const user, other = 1234, 4321
	dir := t.TempDir()
	self, err := os.ReadFile("/proc/self/exe")
	command := filepath.Join(dir, "jink")
	if err := errors.Join(err, os.WriteFile(command, self, 0o755), os.Chmod(filepath.Dir(dir), 0o755), os.Chown(dir, user, user)); err != nil {
		t.Skip(err)
	}
	for _, c := range []struct {
		owner, group int
		mode         os.FileMode
		refusal      string
	}{
		{user, other, 0o640, "group"},
		{user, other, 0o604, "group"},
		{user, other, 0o644, ""},
		{other, user, 0o640, "owner"},
		{other, user, 0o660, ""},
	} {
		path := writeFile(t, dir, "[ 1 ]")
		if err := errors.Join(os.Chown(path, c.owner, c.group), os.Chmod(path, c.mode)); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(command, "compact", "-w", path)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Skip(err)
		}
		text, _ := os.ReadFile(path)
		if refused := c.refusal != ""; refused != (err != nil) || refused != (string(text) == "[ 1 ]") || !strings.Contains(string(out), c.refusal) {
			t.Errorf("%+v: %v, %s, the file holds %s", c, err, out, text)
		}
	}
}

func TestSignalsLeaveNothingBehind(t *testing.T) {
	needCommand(t)
	for _, s := range cli.FatalSignals {
		if signal.Ignored(s) {
			continue // the command would inherit that
		}
		dir := t.TempDir()
		// The patch for the last record never comes, so the command waits with its new file open.
		path := writeFile(t, dir, "1\n2\n3\n")
		cmd := exec.Command("jink", "patch", "-l", "-w", "-", path)
		stdin, err := cmd.StdinPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(stdin, "[]\n[]\n")
		files := func() int {
			entries, _ := os.ReadDir(dir)
			return len(entries)
		}
		for deadline := time.Now().Add(time.Minute); files() < 2 && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		err = errors.Join(cmd.Process.Signal(s), cmd.Wait())
		if cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != s || files() != 1 {
			t.Errorf("%v: %v, and %d files", s, err, files())
		}
	}
}
