package gocmd

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
)

// go starts the compiler, the linker and its other tools through jink, as
//
//	jink go -run-tool BRIDGE COUNT [the COUNT words of the user's -toolexec] TOOL ARGUMENTS...
//
// Two things need that. go refuses an overlay beneath the module cache, where
// sigs.k8s.io/json lies. And only the linker's input holds the build information.
const toolArgument = "-run-tool"

// canWrapTools reports whether the build can take a -toolexec. "go tool" has no such flag.
// And with it go puts no arguments in files, so a large package's would pass the limit of Windows.
func canWrapTools(line *commandLine) bool { return line.verb != "tool" && runtime.GOOS != "windows" }

// toolWrapper returns the value of -toolexec that runs jink, and then the user's own value.
func toolWrapper(target bundle.Target, users string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	quote := `"`
	if strings.Contains(self, quote) {
		quote = "'"
	}
	bridge := "on"
	if target.HasV2 && !target.Bridge {
		bridge = "off"
	}
	return fmt.Sprintf("%s go %s %s %d %s", quote+self+quote, toolArgument, bridge, len(splitWords(users)), users), nil
}

// toolCommand returns the command for one of go's tools, whose input it may have changed.
func (j Jink) toolCommand(args []string) (*exec.Cmd, error) {
	errMisuse := errors.New(toolArgument + " is for go to use")
	if len(args) < 4 {
		return nil, errMisuse
	}
	bridge, words := args[1], args[3:]
	count, err := strconv.Atoi(args[2])
	if err != nil || count < 0 || count >= len(words) {
		return nil, errMisuse
	}
	toolArgs := words[count+1:]
	switch filepath.Base(words[count]) {
	case "compile":
		if valueAfter("-p", toolArgs) == bundle.ForkPackage {
			toolArgs, err = j.hookFork(toolArgs)
		}
	case "link":
		if config := valueAfter("-importcfg", toolArgs); config != "" {
			err = j.addToBuildInfo(config, bridge)
		}
	}
	return exec.Command(words[0], slices.Concat(words[1:count+1], toolArgs)...), err
}

func valueAfter(flag string, args []string) string {
	if i := slices.Index(args, flag); i >= 0 && i+1 < len(args) {
		return args[i+1]
	}
	return ""
}

// hookFork returns the compiler's arguments for sigs.k8s.io/json with jink's hooks in it.
// The changed files go to the build's temporary folder.
func (j Jink) hookFork(args []string) ([]string, error) {
	first := len(args)
	for first > 0 && strings.HasSuffix(args[first-1], ".go") {
		first--
	}
	hooked := slices.Clone(args[:first])
	originals := map[string][]byte{}
	for _, name := range args[first:] {
		if strings.HasSuffix(name, "_test.go") {
			hooked = append(hooked, name)
			continue
		}
		file, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		originals[file], err = os.ReadFile(file)
		if err != nil {
			return nil, err
		}
	}
	files, err := bundle.HookFork(j.Sources, originals)
	if errors.Is(err, bundle.ErrUnknownFork) {
		fmt.Fprintln(os.Stderr, "jink:", err)
		return args, nil
	}
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		name := filepath.Join(filepath.Dir(valueAfter("-o", args)), file.Name)
		if err := os.WriteFile(name, file.Text, 0o666); err != nil {
			return nil, err
		}
		hooked = append(hooked, name)
	}
	return hooked, nil
}
