package estimate

import (
	"slices"
	"strings"
)

// A role is what a function has to do with JSON.
type role int

const (
	program  role = iota // none of the others
	helper               // general code of the standard library, which works for its caller
	standard             // the JSON code that jink go replaces
	engine               // jink, inside the standard packages or imported
	foreign              // another JSON library
)

// A function is what its name tells of a frame.
type function struct {
	full    string
	pkg     string
	name    string // without the package, such as (*Decoder).Decode
	last    string // without the receiver either
	role    role
	library *library // if it is foreign
}

const (
	jinkModule     = "github.com/jink-json/jink"
	kubernetesFork = "sigs.k8s.io/json"
)

var helperPackages = []string{
	"bytes", "cmp", "encoding/base32", "encoding/base64", "encoding/binary", "encoding/hex", "errors", "fmt", "internal",
	"iter", "maps", "math/bits", "reflect", "runtime", "slices", "sort", "strconv", "strings", "sync", "time", "unicode",
}

func parseFunction(full string) *function {
	f := &function{full: withoutTypeArguments(full)}
	slash := strings.LastIndexByte(f.full, '/') + 1
	if dot := strings.IndexByte(f.full[slash:], '.'); dot >= 0 {
		f.pkg, f.name = f.full[:slash+dot], f.full[slash+dot+1:]
	}
	f.last = f.name[strings.LastIndexByte(f.name, '.')+1:]
	switch {
	case under(f.pkg, jinkModule) && !under(f.pkg, jinkModule+"/cmd", jinkModule+"/examples"):
		f.role = engine
	case under(f.pkg, "encoding/json", kubernetesFork):
		f.role = standard
		// jink go gives a prefix to what it adds, and to the standard functions that it replaces.
		if added, ok := f.addedName(); ok && !strings.HasPrefix(added, "std_") && !strings.HasPrefix(added, "overlay_") {
			f.role = engine
		}
	// Some of the runtime's assembly has no package, and the compiler's own functions start with "type:".
	case f.pkg == "" || f.pkg == "math" || strings.HasPrefix(full, "type:") || under(f.pkg, helperPackages...):
		f.role = helper
	default:
		if f.library = libraryOf(f.pkg, f.name); f.library != nil {
			f.role = foreign
		}
	}
	return f
}

// withoutTypeArguments drops what is in brackets, which can hold slashes and dots.
func withoutTypeArguments(name string) string {
	open, end := strings.IndexByte(name, '['), strings.LastIndexByte(name, ']')
	if open < 0 || end < open {
		return name
	}
	return name[:open] + name[end+1:]
}

// addedName returns what follows the prefix in a name that jink go has made.
func (f *function) addedName() (string, bool) {
	name := strings.TrimLeft(f.name, "(*")
	if rest, ok := strings.CutPrefix(name, "Jink_"); ok {
		return rest, true
	}
	return strings.CutPrefix(name, "jink_")
}

// verifies reports whether f is where JINK_MODE=verify runs a call again.
func (f *function) verifies() bool {
	name, _ := f.addedName()
	return f.role == standard && name == "overlay_verify_record).repeat"
}

func (f *function) isJSON() bool { return f.role >= standard }

var jsonMethods = []string{
	"MarshalJSON", "MarshalJSONTo", "MarshalText", "AppendText", "UnmarshalJSON", "UnmarshalJSONFrom", "UnmarshalText",
}

// isMethod reports whether f is a JSON method of the program's. jink does the work of time.Time's itself.
func (f *function) isMethod() bool { return f.role == program && slices.Contains(jsonMethods, f.last) }

// isStream reports whether f, if JSON code calls it, is the caller's reader or writer.
func (f *function) isStream() bool {
	return f.last == "Read" && !f.isJSON() || f.last == "Write" && f.role == program
}

func (f *function) allocates() bool { return f.isRuntime("mallocgc") }

func (f *function) grows() bool { return f.isRuntime("growslice", "makeslice") }

func (f *function) buildsValue() bool {
	return f.isRuntime("mallocgc", "newobject", "mapassign", "makemap", "gcWriteBarrier", "wbBufFlush")
}

// isRuntime reports whether f is a function of the runtime that starts with one of prefixes.
// Some of those go by a name in reflect.
func (f *function) isRuntime(prefixes ...string) bool {
	return (f.pkg == "runtime" || f.pkg == "reflect") &&
		slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(f.name, prefix) })
}

// collects reports whether f is the collector's work in a goroutine of its own.
func (f *function) collects() bool {
	return f.pkg == "runtime" && slices.Contains([]string{"gcBgMarkWorker", "bgsweep", "bgscavenge", "_GC"}, f.name)
}
