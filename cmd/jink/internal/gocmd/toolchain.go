package gocmd

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
)

// A toolchain is the Go that a command line would use. The exported fields are those of "go env".
type toolchain struct {
	GOROOT, GOMODCACHE, GOCACHE, GOTMPDIR, GOVERSION, GOEXPERIMENT, GOFLAGS, GOHOSTOS, GOHOSTARCH string

	program string   // the go command to start
	env     []string // what to add to its environment
}

func findToolchain(program string, line *commandLine, cache cache) (*toolchain, error) {
	t := &toolchain{program: program}
	switched := ""
	if line.versioned != "" {
		switched = switchFor(program, line)
	}
	if switched != "" {
		t.env = []string{"GOTOOLCHAIN=" + switched}
	}
	query := t.command(line.inDir("env", "-json", "GOROOT", "GOMODCACHE", "GOCACHE", "GOTMPDIR",
		"GOVERSION", "GOEXPERIMENT", "GOFLAGS", "GOHOSTOS", "GOHOSTARCH")...)
	query.Stderr = os.Stderr // it may download a toolchain, and says why it fails
	out, err := query.Output()
	if err == nil {
		err = json.Unmarshal(out, t)
	}
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}

	// go refuses an overlay beneath the module cache, where it keeps downloaded toolchains.
	isDownloaded := within(t.GOMODCACHE, t.GOROOT)
	if isDownloaded {
		t.GOROOT, err = cache.standIn(t.GOROOT)
		if err != nil {
			return nil, err
		}
	}
	if isDownloaded || switched != "" {
		t.program, t.env = filepath.Join(t.GOROOT, "bin", "go"), []string{"GOROOT=" + t.GOROOT}
	}
	if switched != "" {
		// Another switch would leave the overlay behind unnoticed. This is how one go tells the
		// next that it has been chosen. Unlike GOTOOLCHAIN, it does not reach the user's program.
		t.env = append(t.env, "GOTOOLCHAIN_INTERNAL_SWITCH_VERSION="+switched)
	}
	return t, nil
}

var switchNotice = regexp.MustCompile(`(?m)^go: .*; switching to (\S+)`)

// switchFor returns the toolchain that go would switch to for a pkg@version, or "".
// go switches before it reads its flags, so asking for help gets the answer without a build.
func switchFor(program string, line *commandLine) string {
	args := line.inDir("install", "-h")
	for _, arg := range line.rest {
		if name, _, _ := splitFlag(arg); name == "modcacherw" { // the module is downloaded now
			args = append(args, arg)
		}
	}
	out, _ := exec.Command(program, append(args, line.versioned)...).CombinedOutput() // help is a failure
	if notices := switchNotice.FindAllSubmatch(out, -1); notices != nil {
		last := notices[len(notices)-1]
		fmt.Fprintf(os.Stderr, "%s\n", bytes.TrimSpace(last[0]))
		return string(last[1])
	}
	return ""
}

func (t *toolchain) command(args ...string) *exec.Cmd {
	cmd := exec.Command(t.program, args...)
	cmd.Env = append(os.Environ(), t.env...)
	return cmd
}

func (t *toolchain) jsonDir() string { return filepath.Join(t.GOROOT, "src", "encoding", "json") }

var minorVersion = regexp.MustCompile(`\bgo1\.(\d+)`)

// target says which of the two standard libraries the toolchain has, by the rule of jink's build constraints.
func (t *toolchain) target() (bundle.Target, error) {
	target := bundle.Target{GOROOT: t.GOROOT}
	if match := minorVersion.FindStringSubmatch(t.GOVERSION); match != nil {
		target.Minor, _ = strconv.Atoi(match[1]) // it stays 0 if absurd
	}
	target.HasV2 = target.Minor >= 27
	for experiment := range strings.SplitSeq(t.GOEXPERIMENT, ",") {
		switch experiment {
		case "jsonv2":
			target.HasV2 = true
		case "nojsonv2", "none":
			target.HasV2 = false
		}
	}
	switch {
	case target.Minor < 26:
		return target, fmt.Errorf("jink needs Go 1.26 or later, and this build would use %s", cmp.Or(t.GOVERSION, "an older one"))
	case target.HasV2 && target.Minor < 27:
		return target, fmt.Errorf("jink does not support GOEXPERIMENT=jsonv2 on %s", t.GOVERSION)
	case !target.HasV2 && target.Minor > 27:
		return target, fmt.Errorf("jink does not support GOEXPERIMENT=%s on %s", t.GOEXPERIMENT, t.GOVERSION)
	}
	return target, nil
}

// within reports whether path is dir or lies beneath it.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
