package bundle

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
)

// Kubernetes's fork of encoding/json, and the package in it that decodes.
const (
	ForkModule  = "sigs.k8s.io/json"
	ForkPackage = ForkModule + "/internal/golang/encoding/json"
)

const (
	// forkFrontEnd is merged into encoding/json, which the fork imports.
	forkFrontEnd = "overlay/kubernetes"
	// forkHooks joins the fork, and calls the front end.
	forkHooks = "internal/" + forkFrontEnd + "/inside_fork.go"
)

// knownForks are the sources that jink's CI compares the engine with, by the digest of their code.
var knownForks = map[string]struct{ shortPaths bool }{ // see option.Config
	"8b34fbca40f5d4783650": {shortPaths: true}, // v0.0.0-20221116044647-bc3834ca7abd
	"f0906f16ff080b8aa91b": {shortPaths: true}, // v0.0.0-20241010143419-9aa6b5e7a4b3 and v0.0.0-20241014173422-cfa47c3a1cc8
	"1b74413b867e98766301": {},                 // v0.0.0-20250730193827-2d320260d730 and v0.0.0-20260909141634-11ed52e25bc5
}

// ErrUnknownFork is the error of [HookFork] for sources that may behave in another way than the engine.
var ErrUnknownFork = errors.New(ForkModule + " is left as it is, since jink does not know this source")

// A File is a Go file to compile.
type File struct {
	Name string
	Text []byte
}

// HookFork returns the files to compile for [ForkPackage], given its own by their absolute paths,
// without tests. They need the encoding/json that [Make] writes for a target with Fork.
func HookFork(sources fs.FS, originals map[string][]byte) ([]File, error) {
	paths := slices.Sorted(maps.Keys(originals))
	sum := sha256.New()
	for _, path := range paths {
		text := bytes.ReplaceAll(originals[path], []byte("\r\n"), []byte("\n")) // git may have converted a vendor folder
		fmt.Fprintf(sum, "%q %d %s", filepath.Base(path), len(text), text)
	}
	digest := fmt.Sprintf("%x", sum.Sum(nil)[:10])
	fork, isKnown := knownForks[digest]
	if !isKnown {
		return nil, fmt.Errorf("%w (%s)", ErrUnknownFork, digest)
	}

	fset := token.NewFileSet()
	var parsed []*source
	for _, path := range paths {
		syntax, err := parser.ParseFile(fset, path, originals[path], parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, &source{name: path, text: originals[path], syntax: syntax})
	}
	hooks, err := readForkHooks(sources, fset)
	if err != nil {
		return nil, err
	}
	if err := replaceCalls(hooks.syntax, parsed); err != nil {
		return nil, err
	}
	files := []File{{hookedForkMark, fmt.Appendf(hooks.edited(), "\nconst jinkShortPaths = %v\n", fork.shortPaths)}}
	for _, f := range parsed {
		// The directive keeps the original's path in stack traces and debug data.
		files = append(files, File{filepath.Base(f.name), fmt.Appendf(nil, "//line %s:1\n%s", f.name, f.edited())})
	}
	return files, nil
}

// readForkHooks returns the hooks, with the names that the front end has in encoding/json.
func readForkHooks(sources fs.FS, fset *token.FileSet) (*source, error) {
	text, err := fs.ReadFile(sources, forkHooks)
	if err != nil {
		return nil, err
	}
	syntax, err := parser.ParseFile(fset, forkHooks, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	const qualifier = "kubernetes"
	f := &source{text: text, syntax: syntax}
	f.replace(syntax.Name, "json")
	for node := range ast.Preorder(syntax) {
		switch node := node.(type) {
		case *ast.ImportSpec:
			if node.Path.Value == strconv.Quote(module+"internal/"+forkFrontEnd) {
				f.replace(node, qualifier+" "+strconv.Quote(stdV1))
			}
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok && name.Name == qualifier {
				f.replace(node.Sel, prefixed(forkFrontEnd, node.Sel.Name))
			}
		}
	}
	return f, nil
}

// forkKey returns a file for encoding/json that changes whenever [HookFork]'s results do.
// go keeps the compiled fork under a key made of its own source and of its imports.
func forkKey(sources fs.FS) ([]byte, error) {
	hooks, err := fs.ReadFile(sources, forkHooks)
	sum := sha256.Sum256(fmt.Appendf(hooks, "%v", knownForks))
	return fmt.Appendf(nil, "package json\n\nconst Jink_fork_key = \"%x\"\n", sum), err
}

// hookedForkMark is the name of the hooks' file, which the compiler records.
const hookedForkMark = "jink-fork-hooks.go"

// IsHookedFork reports whether the compiler's archive of [ForkPackage] was made from [HookFork]'s files.
func IsHookedFork(archive []byte) bool { return bytes.Contains(archive, []byte(hookedForkMark)) }
