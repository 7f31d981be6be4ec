package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
)

// categories are the columns of the suite's tables. A file's name says which it belongs to.
var categories = []string{"Strings", "Numbers", "Arrays", "Objects", "Other"}

func categoryOf(file string) string {
	for _, category := range categories {
		if strings.HasPrefix(file[2:], strings.ToLower(strings.TrimSuffix(category, "s"))) {
			return category
		}
	}
	return "Other"
}

// mustAccept returns what a standard demands for a file, and whether it demands anything.
func mustAccept(standard, file string) (accept, decided bool) {
	switch {
	case standard == RFC7493 && strings.HasPrefix(file, "y_object_duplicated_key"):
		return false, true
	case standard == RFC7493 && (strings.HasPrefix(file, "i_string_") || strings.HasPrefix(file, "i_object_key_")):
		return false, true // invalid UTF-8, UTF-16 and lone surrogates
	case standard == RFC7493 && strings.Contains(strings.ToLower(file), "noncharacter"):
		return false, false // RFC 7493 forbids sending them, but no library here takes that as a duty to refuse
	}
	return file[0] == 'y', file[0] != 'i'
}

// SuiteFiles returns the paths of JSONTestSuite's files under suites.
func SuiteFiles(suites string) ([]string, error) {
	dir := filepath.Join(suites, "JSONTestSuite", "test_parsing")
	files, err := filepath.Glob(filepath.Join(dir, "[yni]_*.json"))
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds none of JSONTestSuite's files", dir)
	}
	return files, err
}

// runSuite counts wrong verdicts: of decoding into any, or of Valid for a library that only validates.
func runSuite(l library.Library, suites string) ([]result.Finding, error) {
	files, err := SuiteFiles(suites)
	if err != nil {
		return nil, err
	}
	standards := []string{RFC8259, RFC7493}
	wrong := map[[2]string]int64{}
	for _, path := range files {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		accepted, panicked := verdict(l, text)
		file := filepath.Base(path)
		for _, standard := range standards {
			if accept, decided := mustAccept(standard, file); panicked || decided && accepted != accept {
				wrong[[2]string{standard, categoryOf(file)}]++
				wrong[[2]string{standard, SuiteFailures}]++
			}
		}
	}
	var findings []result.Finding
	for _, standard := range standards {
		for _, column := range append([]string{SuiteFailures}, categories...) {
			n := wrong[[2]string{standard, column}]
			findings = append(findings, result.Finding{Topic: standard, Question: column, Library: l.Name, Answer: strconv.FormatInt(n, 10), Value: n})
		}
	}
	return findings, nil
}

func verdict(l library.Library, text []byte) (accepted, panicked bool) {
	defer func() { panicked = recover() != nil }()
	if l.Unmarshal == nil {
		return l.Valid(text), false
	}
	return l.Unmarshal(text, new(any)) == nil, false
}
