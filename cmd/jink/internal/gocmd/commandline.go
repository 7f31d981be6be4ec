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
	dir   string // of -C
	verb  string
	rest  []string          // what follows, without -C and the flags that jink sets itself
	flags map[string]string // the values of valueFlags
	// versioned is the pkg@version to install or run, which chooses its own toolchain.
	versioned string
}

// valueFlags are the flags of "go run" and "go tool" that take the next argument
// for their value. They tell where the arguments of the user's program begin.
var valueFlags = strings.Fields(`C asmflags buildmode compiler covermode coverpkg debug-actiongraph debug-runtime-trace
	debug-trace exec gccgoflags gcflags installsuffix ldflags mod modfile overlay p pgo pkgdir tags toolexec`)

func parseCommandLine(args []string) *commandLine {
	line := &commandLine{flags: map[string]string{}}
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
		case (name == "overlay" || name == "toolexec") && hasValue:
			line.flags[name] = value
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
			if slices.Contains(valueFlags, name) {
				line.flags[name] = value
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

// In GOFLAGS and -toolexec a whole word may be quoted, with no escapes.
var quotedWord = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

func splitWords(text string) (words []string) {
	for _, match := range quotedWord.FindAllStringSubmatch(text, -1) {
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}

// addDefaults takes from GOFLAGS what the arguments leave unsaid.
func (line *commandLine) addDefaults(goflags string) {
	for _, word := range slices.Backward(splitWords(goflags)) { // the last one counts
		name, value, _ := splitFlag(word)
		if _, given := line.flags[name]; !given {
			line.flags[name] = value
		}
	}
}

// check refuses what jink cannot serve.
func (line *commandLine) check() error {
	if compiler := line.flags["compiler"]; compiler != "" && compiler != "gc" {
		return fmt.Errorf("-compiler=%s brings its own standard library, which jink cannot change", compiler)
	}
	if line.verb == "tool" { // it ignores the flag in GOFLAGS
		return nil
	}
	for pattern := range strings.SplitSeq(line.flags["coverpkg"], ",") {
		for _, path := range []string{"encoding/json", "encoding/json/v2", "encoding/json/jsontext"} {
			if matchesStandard(pattern, path) {
				return fmt.Errorf("-coverpkg=%s includes %s, and Go cannot measure coverage in an overlay; "+
					"name your own packages, as in -coverpkg=./..., or use plain go", pattern, path)
			}
		}
	}
	return nil
}

// matchesStandard reports whether one of go's patterns covers a standard package.
func matchesStandard(pattern, path string) bool {
	if pattern == "all" || pattern == "std" || pattern == path+"/..." {
		return true
	}
	matches, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\.\.\.`, ".*")+"$", path) // only invalid UTF-8 fails
	return matches
}

// inDir returns args after the -C that the user gave, if any.
func (line *commandLine) inDir(args ...string) []string {
	if line.dir == "" {
		return args
	}
	return append([]string{"-C", line.dir}, args...)
}

// with returns the arguments, with jink's own flags first.
func (line *commandLine) with(flags ...string) []string {
	return slices.Concat(line.inDir(line.verb), flags, line.rest)
}

// resolve returns the absolute path of a file that go would open by this name.
func (line *commandLine) resolve(name string) (string, error) {
	if filepath.IsAbs(name) {
		return filepath.Clean(name), nil
	}
	return filepath.Abs(filepath.Join(line.dir, name))
}
