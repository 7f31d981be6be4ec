package estimate

import (
	"slices"
	"strings"
)

// A stack holds a sample's functions, from the one that was running outwards.
type stack []*function

// An owner is the code that a sample's time goes to.
type owner int

const (
	elsewhere owner = iota
	reached
	inJink
	inMethods
	inLibrary
)

// An account sums samples that jink go would change in the same way.
type account struct {
	owner   owner
	kind    kind     // if reached
	dialect dialect  // likewise
	part    part     // likewise
	library *library // if inLibrary
}

// account finds the innermost JSON code, since methods make JSON calls of their own.
func (s stack) account() account {
	inner := slices.IndexFunc(s, (*function).isJSON)
	if inner < 0 {
		if slices.ContainsFunc(s, (*function).isMethod) && !slices.ContainsFunc(s, (*function).isStream) {
			return account{owner: inMethods} // called directly, or from frames that the profile has cut off
		}
		return account{}
	}
	called := s[:inner]
	switch {
	case inner > 0 && s[inner-1].isStream():
		return account{}
	case slices.ContainsFunc(called, (*function).isMethod):
		return account{owner: inMethods}
	case s[inner].role == foreign: // which has helpers in any package
		return account{owner: inLibrary, library: s[inner].library}
	case slices.ContainsFunc(called, hasRole(program)): // IsZero, or one of v2's Marshalers
		return account{owner: inMethods}
	}
	call := s.callAt(inner)
	if slices.ContainsFunc(call, hasRole(engine)) {
		return account{owner: inJink}
	}
	kind, ok := call.kind()
	if !ok {
		return account{owner: inLibrary, library: singleTokens}
	}
	return account{owner: reached, kind: kind, dialect: call.dialect(), part: s.part(inner)}
}

// part tells what a call is doing, given its innermost frame.
func (s stack) part(inner int) part {
	switch {
	case slices.ContainsFunc(s[:inner], (*function).grows):
		return scratch
	case slices.ContainsFunc(s[:inner], (*function).buildsValue):
		if s[inner].last == "newAddressableValue" { // v2's copy of a key or an element
			return scratch
		}
		return values
	case slices.ContainsFunc(s[inner:], (*function).isMethod):
		return nestedWork
	}
	return work
}

func hasRole(r role) func(*function) bool { return func(f *function) bool { return f.role == r } }

// callAt returns the frames of one JSON call, from the one at i out to its entry point.
func (s stack) callAt(i int) stack {
	entry := i
	for j := i + 1; j < len(s) && s[j].role != program && s[j].role != foreign; j++ {
		if s[j].role != helper {
			entry = j
		}
	}
	return s[i : entry+1]
}

// kind returns the kind of a call, or false for one that jink go leaves alone.
func (s stack) kind() (kind, bool) {
	entry := s[len(s)-1]
	switch entry.last {
	case "Valid", "Compact", "Indent", "HTMLEscape", "IsValid", "ReadValue", "SkipValue", "WriteValue":
		return wholeText, true
	case "Token", "More":
		return readingTokens, true
	}
	if entry.pkg == "encoding/json/jsontext" {
		return 0, false
	}
	// A deep stack is cut off before its entry point, so any frame may have to tell.
	for _, f := range slices.Backward(s) {
		switch name := strings.ToLower(f.name); {
		case strings.Contains(name, "unmarshal") || strings.Contains(name, "decode"):
			return decoding, true
		case strings.Contains(name, "marshal") || strings.Contains(name, "encode"):
			return encoding, true
		}
	}
	return decoding, true
}

func (s stack) dialect() dialect {
	isV2 := func(f *function) bool { return strings.HasPrefix(f.pkg, "encoding/json/") }
	switch {
	case under(s[0].pkg, kubernetesFork):
		return fork
	case isV2(s[len(s)-1]):
		return v2
	case slices.ContainsFunc(s, isV2):
		return v1OnV2
	}
	return classic
}

// A callSite is a function of the program, and the JSON call that it makes.
type callSite struct{ caller, call string }

// site returns the outermost JSON call, or false if there is none or its caller is cut off.
func (s stack) site() (callSite, bool) {
	var caller *function
	for _, f := range slices.Backward(s) {
		switch {
		case f.role == program:
			caller = f
		case f.isJSON() && caller != nil:
			return callSite{caller.full, f.full}, true
		}
	}
	return callSite{}, false
}

// isIdleWork reports whether the sample is the collector using a core that nothing else wanted.
func (s stack) isIdleWork() bool {
	return slices.ContainsFunc(s, func(f *function) bool { return f.full == "runtime.gcDrainMarkWorkerIdle" })
}
