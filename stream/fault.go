package stream

import (
	"bytes"
	"slices"
	"strings"

	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/rawjson"
)

// This file words the faults that end Values and Elements. A splitter sees one
// value or mark at a time, yet each fault reads as it would in the whole text.

// These texts leave a parser in the states that the splitters keep by hand.
const (
	beforeDocument     = ""
	afterDocument      = "0 "
	beforeFirstElement = "[ "
	beforeElement      = "[0, "
	afterElement       = "[0 "
	beforeFirstName    = "{ "
	beforeName         = `{"":0, `
	afterName          = `{"" `
	afterColon         = `{"": `
	afterMember        = `{"":0 `
)

// unexpected reports the first unread byte, or the end of the input, as rawjson
// would after the text state.
func (s *source) unexpected(state string) error {
	s.readPastFault(0)
	before, after := s.around(0)
	switch {
	case s.at.Offset == 1 && len(before) == 1:
		state = string(before) // the first bytes of a text can show its encoding
	case bytes.HasSuffix(before, []byte("0")) && len(after) > 0 && '0' <= after[0] && after[0] <= '9':
		state = strings.TrimSuffix(state, " ") // a leading zero
	}
	err := rawjson.Validate(slices.Concat([]byte(state), after))
	if e, ok := err.(*rawjson.Error); ok {
		e.Offset, e.Line, e.Column, e.Pointer = s.at.Offset, s.at.Line, s.at.Column, ""
		e.SetExcerpt(before, after)
	}
	return err
}

// faultInValue reports the scanner's fault in the value at the first unread byte.
func (s *source) faultInValue(maxDepth int) error {
	fault := s.scanner.Fault()
	at := int(fault.Offset)
	if at == 0 && fault.Kind == scan.Syntax {
		return s.unexpected(s.state) // what is wrong with it depends on what came before
	}
	s.readPastFault(at)
	err := s.validate(s.unread(), maxDepth)
	if e, ok := err.(*rawjson.Error); ok {
		e.SetExcerpt(s.around(at))
	}
	return rebase(err, s.at)
}

// faultInDropped reports the scanner's fault in a value whose start is gone.
func (s *source) faultInDropped() error {
	fault := s.scanner.Fault()
	offset := s.frame.start.Offset + fault.Offset
	s.advanceLines(int(max(offset-s.at.Offset, 0)))
	if state, ok := s.stateFor(fault.Want); ok {
		return s.unexpected(state)
	}
	// A name or a character may begin in the dropped part, but on this same line.
	behind := int(s.at.Offset - offset)
	e := faultError(Position{offset, s.at.Line, max(s.at.Column-behind, 1)}, fault.Kind)
	s.readPastFault(0)
	if behind <= s.next {
		e.SetExcerpt(s.around(-behind))
	}
	return e
}

// stateFor returns the state in which the grammar wants this, unless that is inside a token.
func (s *source) stateFor(want scan.Expect) (state string, ok bool) {
	switch want {
	case scan.WantValue:
		if before, _ := s.around(0); bytes.HasSuffix(bytes.TrimSpace(before), []byte(":")) {
			return afterColon, true
		}
		return beforeElement, true
	case scan.WantValueOrArrayEnd:
		return beforeFirstElement, true
	case scan.WantName:
		return beforeName, true
	case scan.WantNameOrObjectEnd:
		return beforeFirstName, true
	case scan.WantColon:
		return afterName, true
	case scan.WantCommaOrArrayEnd:
		return afterElement, true
	case scan.WantCommaOrObjectEnd:
		return afterMember, true
	}
	return "", false
}

// readPastFault reads, if that is allowed, until an error has the text that it
// needs after the unread byte at index at.
func (s *source) readPastFault(at int) {
	for s.readPast {
		after := s.unread()[at:]
		if len(after) >= errorReach || bytes.IndexByte(after, '\n') >= 0 || s.fill() != nil {
			return
		}
	}
}

// around returns the text on each side of the unread byte at index at.
func (s *source) around(at int) (before, after []byte) {
	before, after = s.in.Buf[:s.next+at], s.in.Buf[s.next+at:]
	return bytes.TrimPrefix(before, []byte(byteOrderMark)), after[:min(len(after), errorReach)]
}
