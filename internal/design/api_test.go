package design

import (
	"flag"
	"fmt"
	"go/build"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the API listing of this toolchain")

// load returns the public packages of the module, and the standard library's
// JSON packages, as this toolchain compiles them.
func load(t *testing.T) map[string]*types.Package {
	if testing.Short() {
		t.Skip("compiles the module")
	}
	out, err := testkit.Go(root, "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{len .GoFiles}} {{.Export}}", "./...", "encoding/json/...")
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		if f := strings.SplitN(strings.TrimSpace(line), " ", 4); len(f) == 4 && f[1] != "main" && f[2] != "0" {
			exports[f[0]] = f[3]
		}
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	packages := map[string]*types.Package{}
	for path := range exports {
		if under(path, module, "encoding/json") && !strings.Contains(path, "/internal") && !under(path, module+"/examples") {
			if packages[path], err = from.Import(path); err != nil {
				t.Fatal(err)
			}
		}
	}
	return packages
}

// features lists what a package exports, one fact a line, without the names of parameters.
func features(pkg *types.Package, qualify types.Qualifier) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	text := func(t types.Type) string { return types.TypeString(t, qualify) }
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add("const %s %s = %s", name, text(obj.Type()), obj.Val().ExactString())
		case *types.Var:
			add("var %s %s", name, text(obj.Type()))
		case *types.Func:
			add("func %s%s", name, signature(obj.Signature(), text))
		case *types.TypeName:
			if alias, ok := obj.Type().(*types.Alias); ok {
				add("type %s = %s", name, text(alias.Rhs()))
			} else {
				lines = append(lines, typeFeatures(obj.Type().(*types.Named), text)...)
			}
		}
	}
	return lines
}

func typeFeatures(t *types.Named, text func(types.Type) string) []string {
	name := t.Obj().Name()
	head := "type " + name + typeParameters(t.TypeParams(), text)
	lines := []string{head + " " + text(t.Underlying())}
	if s, ok := t.Underlying().(*types.Struct); ok {
		lines = []string{head + " struct"}
		for f := range s.Fields() {
			if f.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, f.Name(), text(f.Type())))
			}
		}
	}
	onValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !m.Obj().Exported() {
			continue
		}
		receiver := name
		if onValue.Lookup(nil, m.Obj().Name()) == nil {
			receiver = "*" + name
		}
		lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, m.Obj().Name(), signature(m.Type().(*types.Signature), text)))
	}
	return lines
}

func typeParameters(list *types.TypeParamList, text func(types.Type) string) string {
	var parts []string
	for p := range list.TypeParams() {
		parts = append(parts, text(p)+" "+text(p.Constraint()))
	}
	if parts == nil {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func signature(s *types.Signature, text func(types.Type) string) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	bare := types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	return typeParameters(s.TypeParams(), text) + strings.TrimPrefix(text(bare), "func")
}

func TestAPIKeepsItsListing(t *testing.T) {
	packages := load(t)
	var current []string
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		if name, ours := strings.CutPrefix(path, module+"/"); ours {
			for _, line := range features(packages[path], types.RelativeTo(packages[path])) {
				current = append(current, name+": "+strings.ReplaceAll(line, module+"/", ""))
			}
		}
	}
	// The drop-ins export more on later toolchains, so each has a listing. The newest covers those after it.
	file := root + "/api/go1.26.txt"
	if slices.Contains(build.Default.ReleaseTags, "go1.27") && packages["encoding/json/v2"] != nil {
		file = root + "/api/go1.27.txt"
	}
	if *update {
		if err := os.WriteFile(file, []byte(strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	for _, line := range listed {
		if !slices.Contains(current, line) {
			t.Errorf("lost or changed: %s", line)
		}
	}
	for _, line := range current {
		if !slices.Contains(listed, line) {
			t.Errorf("new, and unprotected until `.ci/run update-api` lists it: %s", line)
		}
	}
}

func TestDropInsExportEveryName(t *testing.T) {
	packages := load(t)
	for _, name := range []string{"json", "json/v2"} {
		theirs, ours := packages["encoding/"+name], packages[module+"/"+name]
		if theirs == nil && name == "json/v2" {
			continue
		}
		// Signatures are compared by the bare names of types; the loop below checks what the names stand for.
		bare := func(*types.Package) string { return "" }
		have := features(ours, bare)
		for _, line := range features(theirs, bare) {
			if !slices.Contains(have, line) && !aliased(line, theirs, ours) {
				t.Errorf("%s lacks %s", name, line)
			}
		}
		for _, typeName := range theirs.Scope().Names() {
			_, isType := theirs.Scope().Lookup(typeName).(*types.TypeName)
			ownType := typeName == "Encoder" || typeName == "Decoder"
			if isType && token.IsExported(typeName) && !ownType && !aliased("type "+typeName, theirs, ours) {
				t.Errorf("%s.%s is not the standard library's type", name, typeName)
			}
		}
	}
}

// aliased reports whether a line of features is about a type that both packages share.
func aliased(line string, theirs, ours *types.Package) bool {
	words := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" (*).[", c) })
	a, isType := theirs.Scope().Lookup(words[1]).(*types.TypeName)
	b := ours.Scope().Lookup(words[1])
	return isType && b != nil && types.Identical(a.Type(), b.Type())
}
