// Stdsuite runs the toolchain's own tests of encoding/json and encoding/json/v2 against the drop-ins:
//
//	go run ./internal/testkit/stdsuite [flags for go test]
//
// It reads the tests from GOROOT and rewrites them into a temporary module, where each exported
// name is jink's. Failures point to the toolchain's files. source.go loads a package, choose.go
// picks the declarations to copy, rewrite.go copies them, and module.go holds the result.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
)

const jink = "github.com/jink-json/jink"

// dropIns maps each package under test to its replacement.
var dropIns = map[string]string{"encoding/json": jink + "/json", "encoding/json/v2": jink + "/json/v2"}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(flags []string) error {
	m, err := newModule()
	if err != nil {
		return err
	}
	defer os.RemoveAll(m.dir)
	listed, err := list("encoding/json/...")
	if err != nil {
		return err
	}
	for _, p := range listed {
		if dropIns[p.ImportPath] != "" {
			if err := addSuite(m, p); err != nil {
				return fmt.Errorf("%s: %w", p.ImportPath, err)
			}
		}
	}
	// The second run reuses the first one's build.
	for _, kernel := range []string{os.Getenv("JINK_KERNEL"), "portable"} {
		fmt.Println("JINK_KERNEL=" + kernel)
		if err := m.test(kernel, flags); err != nil {
			return err
		}
	}
	return nil
}

func addSuite(m *module, p listing) error {
	inside, outside, err := load(p)
	if err != nil {
		return err
	}
	if err := m.addStandIns(inside); err != nil {
		return err
	}
	var kept, leftOut []string
	for _, s := range []*source{inside, outside} {
		c := choose(s)
		kept, leftOut = append(kept, c.tests...), append(leftOut, c.leftOut...)
		for _, file := range s.files {
			if err := m.addFile(s, file, c.needed); err != nil {
				return err
			}
		}
	}
	fmt.Printf("%s: %d tests and examples; left out, as they call only private code: %s\n", p.ImportPath, len(kept), strings.Join(leftOut, " "))
	if len(kept) <= len(leftOut) {
		return errors.New("too few tests are left")
	}
	return nil
}
