package bundle

import (
	"encoding/json"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jink-json/jink"
)

// plantedEngine is jink's source with two faults: UnmarshalJSON is given half
// of its text, and the answer of IsZero is turned round.
type plantedEngine struct{ fs.FS }

var (
	unmarshalCall = regexp.MustCompile(`\.UnmarshalJSON\((\w+)\)`)
	isZeroCall    = regexp.MustCompile(`Zeroer\)\.IsZero\(\)`)
)

func (p plantedEngine) ReadFile(name string) ([]byte, error) {
	text, err := fs.ReadFile(p.FS, name)
	if strings.HasPrefix(name, "internal/codec/") {
		text = unmarshalCall.ReplaceAll(text, []byte(".UnmarshalJSON($1[:len($1)/2])"))
		text = isZeroCall.ReplaceAll(text, []byte("$0 == false"))
	}
	return text, err
}

const plantedProgram = `package main

import ("encoding/json"; "fmt")

type Price struct{ text string }

func (p Price) IsZero() bool { fmt.Print("IsZero "); return p.text == "" }
func (p Price) MarshalJSON() ([]byte, error) { fmt.Print("MarshalJSON "); return []byte(p.text), nil }
func (p *Price) UnmarshalJSON(text []byte) error { fmt.Print("UnmarshalJSON "); p.text = string(text); return nil }

type Line struct{ Price Price "json:\",omitzero\"" }

func main() {
	var line Line
	json.Unmarshal([]byte("{\"Price\":31337}"), &line)
	out, _ := json.Marshal(line)
	fmt.Print(string(out))
}`

func TestVerifyFindsFaultsPlantedInTheEngine(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	// Files in the module cache cannot be replaced, and a downloaded toolchain lies there.
	dir := t.TempDir()
	target := Target{GOROOT: filepath.Join(dir, "go"), Minor: len(build.Default.ReleaseTags)}
	if err := os.Symlink(strings.TrimSpace(string(goroot)), target.GOROOT); err != nil {
		t.Skip(err)
	}
	goCommand := func(args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(target.GOROOT, "bin", "go"), args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOROOT="+target.GOROOT, "GOTOOLCHAIN=local", "GOFLAGS=-trimpath")
		return cmd
	}
	target.HasV2 = goCommand("list", "encoding/json/v2").Run() == nil
	files, err := Make(plantedEngine{jink.Sources()}, "v1.2.3", target)
	if err != nil {
		t.Fatal(err)
	}
	write := func(name string, text []byte) string {
		path := filepath.Join(dir, strings.ReplaceAll(name, "/", "-"))
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	replace := map[string]string{}
	for name, text := range files {
		replace[filepath.Join(target.GOROOT, "src", name)] = write(name, text)
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	if out, err := goCommand("build", "-overlay", write("overlay.json", overlay), "-o", "app.exe", write("main.go", []byte(plantedProgram))).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	var reports strings.Builder
	app := exec.Command(filepath.Join(dir, "app.exe"))
	app.Env, app.Stderr = append(os.Environ(), "JINK_MODE=verify"), &reports
	out, err := app.Output()
	if want := `UnmarshalJSON IsZero MarshalJSON {"Price":31337}`; err != nil || string(out) != want {
		t.Errorf("the program prints %s and ends with %v, want %s", out, err, want)
	}
	const want = `jink v1.2.3: verify: Unmarshal of *main.Line: the calls of main.Price.UnmarshalJSON differ
jink v1.2.3: verify: calls so far: 1 compared, 0 skipped, 1 differing
jink v1.2.3: verify: Marshal of main.Line: the output differs at ""
jink v1.2.3: verify: calls so far: 2 compared, 0 skipped, 2 differing
`
	if reports.String() != want {
		t.Errorf("got\n%swant\n%s", &reports, want)
	}
}
