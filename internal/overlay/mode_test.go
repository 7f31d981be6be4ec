package overlay

import (
	"strings"
	"testing"
)

func TestReadMode(t *testing.T) {
	for _, c := range []struct {
		mode  string
		on    bool
		every int
		warns bool
	}{
		{mode: "", on: true},
		{mode: "on", on: true},
		{mode: "off"},
		{mode: "verify", every: 1},
		{mode: "verify:250", every: 250},
		{mode: "verify:0", warns: true},
		{mode: "verify:-1", warns: true},
		{mode: "verify:", warns: true},
		{mode: "OFF", warns: true},
	} {
		var warning strings.Builder
		on, every := readMode(c.mode, &warning)
		if on != c.on || every != c.every || (warning.Len() > 0) != c.warns {
			t.Errorf("JINK_MODE=%s gives %v, %d and the warning %q", c.mode, on, every, &warning)
		}
	}
}
