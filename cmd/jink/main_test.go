package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/jink-json/jink/cmd/jink/internal/cli"
	"github.com/jink-json/jink/internal/testkit"
)

// TestMain puts the command on the PATH, as a copy of this binary.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"jink": main}) }

// needCommand skips where a binary cannot start its own kind, as under an emulator.
func needCommand(t *testing.T) {
	if err := exec.Command("jink", "version").Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Skipf("cannot start the command: %v", err)
	}
}

func TestScripts(t *testing.T) {
	needCommand(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N COMMAND... is exec with an exact exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if err := ts.Exec(args[1], args[2:]...); err != nil {
					exit, ok := errors.AsType[*exec.ExitError](err)
					if !ok {
						ts.Fatalf("%v", err)
					}
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
			// save FORM FROM TO writes a file again as another program would.
			"save": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[2]), forms[args[0]](ts.ReadFile(args[1])), 0o666))
			},
			// mode FILE PREFIX checks the mode of a file, as ls shows it.
			"mode": func(ts *testscript.TestScript, _ bool, args []string) {
				info, err := os.Lstat(ts.MkAbs(args[0]))
				ts.Check(err)
				if got := info.Mode().String(); !strings.HasPrefix(got, args[1]) {
					ts.Fatalf("mode %s, want %s", got, args[1])
				}
			},
		},
	})
}

func utf16LE(s string) (b []byte) {
	for _, unit := range utf16.Encode([]rune(s)) {
		b = binary.LittleEndian.AppendUint16(b, unit)
	}
	return b
}

var forms = map[string]func(string) []byte{
	"notepad": func(s string) []byte {
		return []byte("\ufeff" + strings.ReplaceAll(strings.TrimSpace(s), "\n", "\r\n"))
	},
	"powershell":     func(s string) []byte { return utf16LE("\ufeff" + strings.ReplaceAll(s, "\n", "\r\n")) },
	"unmarked-utf16": utf16LE,
	"damaged-utf16": func(s string) []byte {
		return bytes.Replace(utf16LE("\ufeff"+s), []byte("c\x00"), []byte("\x00\xd8"), 1)
	},
	"utf32": func(s string) (b []byte) {
		for _, c := range "\ufeff" + s {
			b = binary.LittleEndian.AppendUint32(b, uint32(c))
		}
		return b
	},
	"after-spaces": func(s string) []byte { return []byte(strings.Repeat(" ", 5<<20) + s) },
	"gzip": func(s string) []byte {
		var b bytes.Buffer
		w := gzip.NewWriter(&b)
		_, _ = io.WriteString(w, s) // a buffer cannot fail
		w.Close()
		return b.Bytes()
	},
	"zstd":         func(s string) []byte { return zstd.EncodeTo(nil, []byte(s)) },
	"half":         func(s string) []byte { return []byte(s[:len(s)/2]) },
	"after-a-line": func(s string) []byte { return []byte("{}\n" + s) },
	"rfc7464":      func(s string) []byte { return []byte(strings.ReplaceAll(s, "^", "\x1e")) },
	"latin1": func(s string) (b []byte) {
		for _, c := range s {
			b = append(b, byte(c))
		}
		return b
	},
}

// The rows are more than fit in memory, and the last brings a column.
func TestLongTable(t *testing.T) {
	needCommand(t)
	const rows = 5000
	cell := strings.Repeat("x", 500)
	convert := func(tempDir string) ([]byte, error) {
		cmd := exec.Command("jink", "convert", "-l", "-t", "csv")
		cmd.Env = append(os.Environ(), "TMPDIR="+tempDir, "TMP="+tempDir)
		cmd.Stdin = testkit.Repeat("", `{"a":"`+cell+`"}`+"\n", rows, `{"b":1}`)
		return cmd.CombinedOutput()
	}
	dir := t.TempDir()
	got, err := convert(dir)
	if left, _ := os.ReadDir(dir); string(got) != "a,b\n"+strings.Repeat(cell+",\n", rows)+",1\n" || err != nil || len(left) > 0 {
		t.Errorf("%d bytes of output, %d files left, %v", len(got), len(left), err)
	}
	if got, err := convert(dir + "/missing"); err == nil || !bytes.HasPrefix(got, []byte("<stdin>: cannot keep the rows")) {
		t.Errorf("without a place for the rows: %.80s, %v", got, err)
	}
}

func TestTooManyColumns(t *testing.T) {
	needCommand(t)
	var records bytes.Buffer
	for i := range 1<<16 + 1 {
		records.WriteString(`{"` + strconv.Itoa(i) + `":1}` + "\n")
	}
	cmd := exec.Command("jink", "convert", "-l", "-t", "csv")
	cmd.Stdin = &records
	if got, err := cmd.CombinedOutput(); err == nil || len(got) > 200 || !bytes.Contains(got, []byte("--columns")) {
		t.Errorf("%.80s, %v", got, err)
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	needCommand(t)
	for args, in := range map[string]io.Reader{
		"fmt":                testkit.Repeat("[", "1,", 1<<50, ""),
		"compact -l":         testkit.Repeat("", "{}\n", 1<<50, ""),
		"convert -t ndjson":  testkit.Repeat("[", "1,", 1<<50, ""),
		"query -l $.a":       testkit.Repeat("", "{\"a\":1}\n", 1<<50, ""),
		"convert -l -t yaml": testkit.Repeat("", "{}\n", 1<<50, ""),
	} {
		var stderr strings.Builder
		cmd := exec.Command("jink", strings.Fields(args)...)
		cmd.Stdin, cmd.Stderr = in, &stderr
		stdout, err := cmd.StdoutPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		_, err = stdout.Read(make([]byte, 1))
		if err = errors.Join(err, stdout.Close(), cmd.Wait()); err != nil || stderr.Len() > 0 {
			t.Errorf("%s: %v, %q", args, err, stderr.String())
		}
	}
}

func TestClosedStderrEndsTheCommand(t *testing.T) {
	needCommand(t)
	for _, args := range []string{"valid -l", "query -l $", "delete -l /a", "convert -l -t csv"} {
		cmd := exec.Command("jink", strings.Fields(args)...)
		cmd.Stdin = testkit.Repeat("", "x\n", 1<<50, "")
		stderr, err := cmd.StderrPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(stderr.Close(), cmd.Wait()); cmd.ProcessState.ExitCode() != int(cli.BadInput) {
			t.Errorf("%s: %v", args, err)
		}
	}
}

func TestLiveStream(t *testing.T) {
	needCommand(t)
	for _, args := range []string{"query --ndjson $", "query --seq $", "filter --ndjson @", "compact --seq"} {
		t.Run(args, func(t *testing.T) { echoesLive(t, exec.Command("jink", strings.Fields(args)...)) })
	}
}

func echoesLive(t *testing.T, cmd *exec.Cmd) {
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewReader(stdout)
	for _, line := range []string{"1\n", "{}\n"} {
		_, err := io.WriteString(stdin, line)
		if got, _ := answers.ReadString('\n'); got != line {
			t.Errorf("got %q, %v", got, err)
		}
	}
	if err := errors.Join(stdin.Close(), cmd.Wait()); err != nil {
		t.Error(err)
	}
}
