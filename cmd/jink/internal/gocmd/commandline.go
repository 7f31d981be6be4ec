package gocmd

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A commandLine is the arguments of go, split as far as jink needs.
type commandLine struct {
	dir      string // of -C
	verb     string
	rest     []string // what follows, without -C and -overlay
	overlay  string
	compiler string
	// versioned is the pkg@version to install or run, which chooses its own toolchain.
	versioned string

	hasOverlay bool
}

// valueFlags are the flags of "go run" and "go tool" that take the next argument
// for their value. They tell where the arguments of the user's program begin.
var valueFlags = strings.Fields(`C asmflags buildmode compiler covermode coverpkg debug-actiongraph debug-runtime-trace
	debug-trace exec gccgoflags gcflags installsuffix ldflags mod modfile overlay p pgo pkgdir tags toolexec`)

func parseCommandLine(args []string) *commandLine {
	line := new(commandLine)
	for len(args) > 0 {
		arg := args[0]
		name, value, hasValue := splitFlag(arg)
		size := 1
		if !hasValue && slices.Contains(valueFlags, name) && len(args) > 1 {
			value, hasValue, size = args[1], true, 2
		}
		switch {
		case name == "C" && hasValue && line.dir == "" && len(line.rest) == 0:
			line.dir = value
		case line.verb == "":
			line.verb = arg
		case name == "overlay" && hasValue:
			line.overlay, line.hasOverlay = value, true
		case arg == "--" || name == "args" || name == "" && line.verb != "test":
			// The rest is packages or a program's own arguments. Only "go test" takes flags after them.
			if arg == "--" && len(args) > 1 {
				arg = args[1]
			}
			if name == "" && (line.verb == "install" || line.verb == "run") && strings.Contains(arg, "@") {
				line.versioned = arg
			}
			if line.verb == "run" || line.verb == "tool" || args[0] == "--" || name == "args" {
				line.rest = append(line.rest, args...)
				return line
			}
			fallthrough // this may be the value of a flag that is not listed above
		default:
			if name == "compiler" {
				line.compiler = value
			}
			line.rest = append(line.rest, args[:size]...)
		}
		args = args[size:]
	}
	return line
}

// splitFlag takes -name, --name or -name=value apart. The name is "" if arg is no flag.
func splitFlag(arg string) (name, value string, hasValue bool) {
	flag, ok := strings.CutPrefix(arg, "-")
	if !ok {
		return "", "", false
	}
	return strings.Cut(strings.TrimPrefix(flag, "-"), "=")
}

// builds reports whether the command compiles packages, or says what it would compile.
func (line *commandLine) builds() bool {
	return slices.Contains([]string{"build", "install", "list", "run", "test", "tool", "vet"}, line.verb)
}

// In GOFLAGS a whole word may be quoted, with no escapes.
var goflagsWord = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// addDefaults takes from GOFLAGS what the arguments leave unsaid, and refuses what jink cannot serve.
func (line *commandLine) addDefaults(goflags string) error {
	compiler := line.compiler
	for _, word := range goflagsWord.FindAllStringSubmatch(goflags, -1) {
		switch name, value, _ := splitFlag(word[1] + word[2] + word[3]); {
		case name == "overlay" && !line.hasOverlay:
			line.overlay = value
		case name == "compiler" && line.compiler == "":
			compiler = value
		}
	}
	if compiler != "" && compiler != "gc" {
		return fmt.Errorf("-compiler=%s brings its own standard library, which jink cannot change", compiler)
	}
	return nil
}

// inDir returns args after the -C that the user gave, if any.
func (line *commandLine) inDir(args ...string) []string {
	if line.dir == "" {
		return args
	}
	return append([]string{"-C", line.dir}, args...)
}

// withOverlay returns the arguments with file as their one overlay.
func (line *commandLine) withOverlay(file string) []string {
	return append(line.inDir(line.verb, "-overlay="+file), line.rest...)
}

// resolve returns the absolute path of a file that go would open by this name.
func (line *commandLine) resolve(name string) (string, error) {
	if filepath.IsAbs(name) {
		return filepath.Clean(name), nil
	}
	return filepath.Abs(filepath.Join(line.dir, name))
}
