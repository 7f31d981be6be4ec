package probe

import (
	"bytes"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
)

// Go runs the go command as build asks, and returns what it prints.
func Go(ctx context.Context, build library.Build, args ...string) (string, error) {
	if build.Tags != "" {
		args = slices.Insert(args, 1, "-tags", build.Tags)
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	if build.Experiment != "" {
		cmd.Env = append(os.Environ(), "GOEXPERIMENT="+build.Experiment)
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, stderr.Bytes())
	}
	return strings.TrimSpace(string(out)), nil
}

// Build answers the questions about a library's source and its weight in a binary. It works in dir.
func Build(ctx context.Context, l library.Library, dir string) ([]result.Finding, error) {
	if l.Import == "" {
		return nil, nil
	}
	counts, err := countSource(ctx, l)
	if err != nil {
		return nil, err
	}
	var findings []result.Finding
	for _, q := range []string{Unsafe, Assembly, Linknames} {
		findings = append(findings, result.Finding{Topic: Source, Question: q, Library: l.Name, Answer: strconv.FormatInt(counts[q], 10), Value: counts[q]})
	}
	if l.Marshal == nil || l.Unmarshal == nil {
		return findings, nil
	}
	size, err := binarySize(ctx, l, dir)
	return append(findings, result.Finding{Topic: Source, Question: BinarySize, Library: l.Name, Answer: result.Bytes(float64(size)), Value: size}), err
}

// countSource reads the files that this machine compiles for l and its dependencies.
// Of the standard library, only the JSON packages count, and only for their own entries.
func countSource(ctx context.Context, l library.Library) (map[string]int64, error) {
	const format = `{{$p := .}}{{range .GoFiles}}{{$p.Standard}} {{$p.ImportPath}} {{$p.Dir}}/{{.}}
{{end}}{{range .SFiles}}{{$p.Standard}} {{$p.ImportPath}} {{$p.Dir}}/{{.}}
{{end}}`
	list, err := Go(ctx, l.Build, "list", "-deps", "-f", format, l.Import)
	if err != nil {
		return nil, err
	}
	const stdJSON = "encoding/json"
	counts := map[string]int64{}
	for line := range strings.Lines(list) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if len(fields) < 3 || fields[0] == "true" && (!strings.HasPrefix(fields[1], stdJSON) || !strings.HasPrefix(l.Import, stdJSON)) {
			continue
		}
		text, err := os.ReadFile(fields[2])
		if err != nil {
			return nil, err
		}
		if strings.HasSuffix(fields[2], ".s") {
			if bytes.Contains(text, []byte("TEXT")) { // an empty file only allows functions without bodies
				counts[Assembly]++
			}
			continue
		}
		counts[Linknames] += int64(bytes.Count(text, []byte("\n//go:linkname ")))
		file, err := parser.ParseFile(token.NewFileSet(), fields[2], text, parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		for _, spec := range file.Imports {
			if spec.Path.Value == `"unsafe"` {
				counts[Unsafe]++
			}
		}
	}
	return counts, nil
}

const minimalProgram = `package main

import (
	"os"

	json %q
)

func main() {
	var v struct{ Name string }
	if json.Unmarshal([]byte(os.Args[1]), &v) == nil {
		text, _ := json.Marshal(v)
		os.Stdout.Write(text)
	}
}
`

func binarySize(ctx context.Context, l library.Library, dir string) (int64, error) {
	source, binary := filepath.Join(dir, "minimal.go"), filepath.Join(dir, "minimal")
	if err := os.WriteFile(source, fmt.Appendf(nil, minimalProgram, l.Import), 0o600); err != nil {
		return 0, err
	}
	if _, err := Go(ctx, l.Build, "build", "-o", binary, source); err != nil {
		return 0, err
	}
	info, err := os.Stat(binary)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
