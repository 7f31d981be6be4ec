package gocmd

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	installed = flag.String("jink", "", "the folder of an installed jink command to test, in place of a new build")
	slow      = flag.Bool("slow", false, "also run the scripts that compile the standard library again")
)

// TestGoScripts uses the command as a user would, with the toolchain that runs the test.
func TestGoScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("builds programs")
	}
	bin, cache := *installed, t.TempDir()
	if bin == "" {
		bin = t.TempDir()
		if out, err := exec.Command("go", "build", "-o", bin, "../..").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	settings, err := exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	values := strings.Split(string(settings), "\n")
	goroot := values[0]

	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", strings.Join([]string{bin, filepath.Join(goroot, "bin"), env.Getenv("PATH")}, string(os.PathListSeparator)))
			env.Vars = append(env.Vars, "JINK_CACHE="+cache, "GOROOT="+goroot, "GOCACHE="+values[1], "GOMODCACHE="+values[2],
				"GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false", "GOPROXY=off", "GOSUMDB=off")
			return os.CopyFS(filepath.Join(env.WorkDir, "probe"), os.DirFS("testdata/probe"))
		},
		Condition: func(name string) (bool, error) {
			if name != "slow" {
				return false, errors.New("unknown condition " + name)
			}
			return *slow && runtime.GOOS == "linux", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N COMMAND... is exec with an exact exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
			// publish NAME serves the folder NAME as example.com/NAME@v1.0.0.
			"publish": func(ts *testscript.TestScript, _ bool, args []string) {
				module := "example.com/" + args[0]
				var zipped bytes.Buffer
				w := zip.NewWriter(&zipped)
				for _, name := range []string{"/go.mod", "/main.go"} {
					file, err := w.Create(module + "@v1.0.0" + name)
					ts.Check(err)
					_, err = file.Write([]byte(ts.ReadFile(args[0] + name)))
					ts.Check(err)
				}
				ts.Check(w.Close())
				ts.Check(os.CopyFS(ts.MkAbs("proxy/"+module+"/@v"), fstest.MapFS{
					"list":        {Data: []byte("v1.0.0\n")},
					"v1.0.0.info": {Data: []byte(`{"Version": "v1.0.0"}`)},
					"v1.0.0.mod":  {Data: []byte(ts.ReadFile(args[0] + "/go.mod"))},
					"v1.0.0.zip":  {Data: zipped.Bytes()},
				}))
				ts.Setenv("GOPROXY", "file:///"+strings.TrimPrefix(filepath.ToSlash(ts.MkAbs("proxy")), "/"))
			},
			// forkgo DIR makes a toolchain whose encoding/json can be edited.
			"forkgo": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(fork(goroot, ts.MkAbs(args[0]), "src", "encoding", "json"))
			},
		},
	})
}

// fork copies the folder at path below from, and links to everything else there.
func fork(from, to string, path ...string) error {
	if len(path) == 0 {
		return os.CopyFS(to, os.DirFS(from))
	}
	entries, err := os.ReadDir(from)
	err = errors.Join(err, os.Mkdir(to, 0o777))
	for _, entry := range entries {
		if name := entry.Name(); name != path[0] {
			err = errors.Join(err, os.Symlink(filepath.Join(from, name), filepath.Join(to, name)))
		}
	}
	return errors.Join(err, fork(filepath.Join(from, path[0]), filepath.Join(to, path[0]), path[1:]...))
}
