package gocmd

import (
	"strings"
	"testing"
)

func TestCommandLine(t *testing.T) {
	for _, c := range []struct{ args, want, overlay, versioned string }{
		{args: "build ./...", want: "build -overlay=J ./..."},
		{args: "-C d build -o x", want: "-C d build -overlay=J -o x"},
		{args: "build --C=d -o x", want: "-C d build -overlay=J -o x"},
		{args: "build -o x -overlay u .", want: "build -overlay=J -o x .", overlay: "u"},
		{args: "build -overlay=u --overlay=v", want: "build -overlay=J", overlay: "v"},
		{args: "build -ldflags -overlay=u", want: "build -overlay=J -ldflags -overlay=u"},
		{args: "build -overlay", want: "build -overlay=J -overlay"},
		{args: "test ./a -overlay u -args -overlay v", want: "test -overlay=J ./a -args -overlay v", overlay: "u"},
		{args: "test ./a -toolexec t -v", want: "test -overlay=J ./a -v"},
		{args: "test -run a@b", want: "test -overlay=J -run a@b"},
		{args: "run -tags t -overlay u . -overlay v a@b", want: "run -overlay=J -tags t . -overlay v a@b", overlay: "u"},
		{args: "run -race a@b -C d", want: "run -overlay=J -race a@b -C d", versioned: "a@b"},
		{args: "install -- a@b", want: "install -overlay=J -- a@b", versioned: "a@b"},
		{args: "tool t -overlay u", want: "tool -overlay=J t -overlay u"},
	} {
		line := parseCommandLine(strings.Fields(c.args))
		if got := strings.Join(line.with("-overlay=J"), " "); got != c.want || line.flags["overlay"] != c.overlay || line.versioned != c.versioned {
			t.Errorf("%s\nbecomes %s\nwith the overlay %q and the package %q", c.args, got, line.flags["overlay"], line.versioned)
		}
	}
}

func TestCoverageOfJSONIsRefused(t *testing.T) {
	for patterns, refused := range map[string]bool{
		"all": true, "std": true, "...": true, "./...,encoding/...": true, "encoding/json/...": true, "encoding/json/jsontext": true,
		"": false, "./...": false, "example.com/...,encoding/xml": false, "work": false,
	} {
		given, fromEnv := parseCommandLine([]string{"test", ".", "-coverpkg", patterns}), parseCommandLine([]string{"build"})
		fromEnv.addDefaults("-coverpkg=all -coverpkg=" + patterns)
		if (given.check() != nil) != refused || (fromEnv.check() != nil) != refused {
			t.Errorf("-coverpkg=%s gives %v, and in GOFLAGS %v", patterns, given.check(), fromEnv.check())
		}
	}
}
