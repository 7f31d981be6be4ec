package estimate

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// summary returns a sentence that stands on its own, as in a ticket.
func (e Estimate) summary() string {
	s := e.Shares
	switch {
	case e.JinkInside:
		return fmt.Sprintf("This program is already built with jink go; %s of its CPU time is left in jink, %s in its own JSON methods, and %s in JSON code that jink go does not reach.",
			percent(s.Jink), percent(s.Methods), percent(s.Libraries))
	case e.Gain.Low <= 1:
		return fmt.Sprintf("jink go would reach only %s of this program's CPU time, so expect no gain that you can measure (%.2f to %.2f times as fast).",
			percent(s.Reached), e.Gain.Low, e.Gain.High)
	}
	return fmt.Sprintf("jink go would reach %s of this program's CPU time, and should make the profiled work %.2f to %.2f times as fast (%s to %s less CPU time).",
		percent(s.Reached), e.Gain.Low, e.Gain.High, percent(1-1/e.Gain.Low), percent(1-1/e.Gain.High))
}

// text returns the estimate for a person to read.
func (e Estimate) text() string {
	var b strings.Builder
	row := func(indent int, share float64, text string) {
		fmt.Fprintf(&b, "%*s  %s\n", 5+indent, percent(share), text)
	}

	fmt.Fprintf(&b, "%.1f s of CPU time in %d samples, with collection counted for those who allocate:\n", e.CPUSeconds, e.Samples)
	if !e.JinkInside {
		row(0, e.Shares.Reached, "in calls that jink go reaches")
	}
	for _, k := range e.Kinds {
		row(5, k.Share, k.Name)
	}
	if e.JinkInside || e.Shares.Jink > 0 {
		row(0, e.Shares.Jink, "in jink already")
	}
	row(0, e.Shares.Methods, "in the program's own JSON methods, apart from their JSON calls")
	row(0, e.Shares.Libraries, "in JSON libraries that jink go does not reach")
	for _, l := range e.Libraries {
		row(5, l.Share, l.Name+": "+l.Advice)
	}
	row(0, e.Shares.Other, "elsewhere")

	if len(e.Callers) > 0 {
		b.WriteString("\nThe callers that spend most on JSON:\n")
	}
	for _, c := range e.Callers {
		row(0, c.Share, printable(c.Function)+" calls "+printable(c.Call))
	}
	return b.String() + "\n" + e.Summary + "\n"
}

func percent(share float64) string {
	if share > 0 && share < 0.005 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", share*100)
}

// printable keeps a name from the profile from steering the terminal.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
		return strconv.Quote(name)
	}
	return name
}
