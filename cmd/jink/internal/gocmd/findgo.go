package gocmd

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// A program named go may be a script that runs "jink go", or a version manager's
// shim that must be obeyed. To tell them apart, it is asked for help with one more
// argument, which only jink answers. A variable would reach the user's programs too.
const (
	probeArgument = "-are-you-jink"
	probeAnswer   = "this go is jink go"
)

// findGo returns the first go in PATH that does not hand this verb back to jink,
// and whether it has passed over one that does.
func findGo(verb string) (program string, isWrapped bool, err error) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) { // os/exec refuses these too
			continue
		}
		program, err := exec.LookPath(filepath.Join(dir, "go"))
		if err != nil {
			continue
		}
		if !leadsToJink(program, verb) {
			return program, isWrapped, nil
		}
		isWrapped = true
	}
	if isWrapped {
		return "", true, errors.New("every go in PATH runs jink go; add the folder of the real go after it")
	}
	return "", false, &exec.Error{Name: "go", Err: exec.ErrNotFound}
}

func leadsToJink(program, verb string) bool {
	if info, err := buildinfo.ReadFile(program); err == nil && info.Path == "cmd/go" {
		return false
	}
	probe := exec.Command(program, cmp.Or(verb, "help"), "-h", probeArgument)
	probe.Env = append(os.Environ(), "GOTOOLCHAIN=local") // nothing is worth a download yet
	out, _ := probe.CombinedOutput()                      // to go, this is a failure
	return bytes.Contains(out, []byte(probeAnswer))
}
