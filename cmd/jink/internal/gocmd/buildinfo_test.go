package gocmd

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestExtendBuildInfo(t *testing.T) {
	const (
		mark  = "0123456789abcde\n"
		start = "path\tapp\nmod\tapp\t(devel)\t\n"
		first = "dep\texample.com/a\tv1.0.0\n=>\t../a\t(devel)\t\n\n"
		jink  = "dep\t" + modulePath + "\tv1.2.3\th1:sum\n"
		last  = "dep\tsigs.k8s.io/json\tv0.1.0\th1:other\n"
		build = "build\tGOOS=linux\n"
		added = "build\tjink.version=v1.2.3\n"
	)
	for before, want := range map[string]string{
		start:                        start + jink + added,
		start + first + build:        start + first + jink + build + added,
		start + first + last + build: start + first + jink + last + build + added,
		start + jink + build:         start + jink + build + added,
	} {
		got := Jink{Version: "v1.2.3", Sum: "h1:sum"}.extendBuildInfo(mark+before+mark, []string{"jink.version=v1.2.3"})
		if _, err := debug.ParseBuildInfo(strings.ReplaceAll(got, mark, "")); err != nil || got != mark+want+mark {
			t.Errorf("%q\nbecomes %q\nwant %q\n%v", before, got, want, err)
		}
	}
}

func TestDescribeReach(t *testing.T) {
	for text, want := range map[string]string{
		"build\t-tags=purego\n": "",
		"dep\tsigs.k8s.io/json\tv0.1.0\nbuild\tjink.kubernetes=on\n": " and sigs.k8s.io/json",
		"dep\tsigs.k8s.io/json\tv0.1.0\n":                            ", but not sigs.k8s.io/json",
		"build\tjink.bridge=off\n":                                   "; the bridge to jsontext is off",
		"build\t-tags=purego,jinknobridge\n":                         "; the bridge to jsontext is off",
	} {
		info, err := debug.ParseBuildInfo(text)
		if got := describeReach(info); err != nil || got != want {
			t.Errorf("%q gives %q, want %q; %v", text, got, want, err)
		}
	}
}
