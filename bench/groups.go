package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A group is some cases with the libraries that are worth timing in them, for the quick command.
type group struct {
	name, cases, libs string
	byDefault         bool
}

const (
	mainRivals  = "jink|std|goccy|sonic|segmentio"
	andStandard = "jink|std|jink-v2|std-v2"
)

var groups = []group{
	{"docs", "^(de|en)code-.*/docs/", mainRivals, true},
	{"calls", "/types/", mainRivals, true},
	{"decoder", "^read-struct/docs/", "jink|jink-slices|goccy", true},
	{"layouts", "/layouts/", mainRivals, true},
	{"errors", "/errors/", andStandard, true},
	{"coders", "/coders/", andStandard, true},
	{"public", "/public/", mainRivals, false},
	{"tuning", "/tuning/", mainRivals, false},
	{"heldout", "/heldout/", mainRivals, false},
	{"shapes", "/shapes/", mainRivals, false},
	{"patterns", "/patterns/", andStandard, false},
	{"web", "^(de|en)code-.*/web/", mainRivals, false},
	{"other", "^(de|en)code-struct/other/", mainRivals, false},
	{"v2", "^(de|en)code-(struct|any)/(docs|public|web)/", "jink-v2|std-v2|goccy-v2", false},
	{"valid", "^valid/(docs|public)/", "jink|jink-raw|goccy|segmentio|gjson|simdjson", false},
	{"trees", "^tree", "jink|fastjson|simdjson", false},
	{"queries", "^query/", "jink|gjson", false},
	{"lines", "^ndjson/", "jink|jink-parallel|goccy", false},
}

func groupNames() string {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	return strings.Join(names, " ")
}

// chooseGroups returns the named groups, or the default ones if there are no names.
func chooseGroups(names []string) ([]group, error) {
	if len(names) == 0 {
		return slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !g.byDefault }), nil
	}
	var chosen []group
	for _, name := range names {
		i := slices.IndexFunc(groups, func(g group) bool { return g.name == name })
		if i < 0 {
			return nil, fmt.Errorf("no group is named %q; the groups are: %s", name, groupNames())
		}
		chosen = append(chosen, groups[i])
	}
	return chosen, nil
}

// admitting returns whether any of the groups times a library in a case.
func admitting(chosen []group) func(caseName, library string) bool {
	var filters [][2]*regexp.Regexp
	for _, g := range chosen {
		filters = append(filters, [2]*regexp.Regexp{regexp.MustCompile(g.cases), regexp.MustCompile("^(?:" + g.libs + ")$")})
	}
	return func(caseName, library string) bool {
		return slices.ContainsFunc(filters, func(f [2]*regexp.Regexp) bool { return f[0].MatchString(caseName) && f[1].MatchString(library) })
	}
}
