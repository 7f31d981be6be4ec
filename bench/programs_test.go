package main

import (
	"regexp"
	"strings"
	"testing"
)

// Each program takes one step in each build, and the results must agree.
func TestPrograms(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program twice")
	}
	t.Setenv("JINK_CACHE", t.TempDir())
	var table strings.Builder
	if err := comparePrograms(t.Context(), &table, 0, 1); err != nil {
		t.Fatal(err)
	}
	if rows := regexp.MustCompile(`(?m)^(api|logs|metrics|schema) .*×`).FindAllString(table.String(), -1); len(rows) != 4 {
		t.Errorf("the table is\n%s", &table)
	}
}
