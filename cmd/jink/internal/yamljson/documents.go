package yamljson

import (
	"bytes"
	"iter"
	"regexp"

	"github.com/jink-json/jink/rawjson"
)

const byteOrderMark = "\ufeff"

// A document is one of the documents of a stream.
type document struct {
	line      int    // of the stream, on which text starts
	text      []byte // with the directives, comments and "---" before the content
	contentAt int    // in text, or -1 if there is none
	started   bool   // by "---" or by content
	isOld     bool   // the latest version declared is before 1.2
}

// documents splits a stream whose lines end in LF. That needs no parser, since
// a marker at the start of a line ends a document even inside a scalar.
//
// The library knows only YAML 1.1's streams, so the byte-order marks and
// directives that YAML 1.2 allows before a document are dealt with here.
func documents(src []byte) iter.Seq[document] {
	return func(yield func(document) bool) {
		d, number := document{line: 1, contentAt: -1}, 1
		next := func() bool {
			done := d
			// In YAML 1.1 a version holds until a later document declares one.
			d = document{line: number, contentAt: -1, isOld: done.isOld}
			return yield(done)
		}
		rest := src
		for line := range bytes.Lines(src) {
			// Joined files have a mark wherever one of them began.
			marked := bytes.HasPrefix(line, []byte(byteOrderMark))
			if d.started && (isMarker(line, "---") || marked && leadsToMarker(rest)) && !next() {
				return
			}
			rest = rest[len(line):]
			if d.contentAt < 0 {
				line = bytes.TrimPrefix(line, []byte(byteOrderMark))
			}
			d.add(line)
			if number++; isMarker(line, "...") && !next() {
				return
			}
		}
		next()
	}
}

var (
	versionDirective = regexp.MustCompile(`^%YAML[ \t]+1\.[0-9]+`)
	oldVersion       = regexp.MustCompile(`^%YAML[ \t]+1\.[01]\b`)
	documentEnd      = regexp.MustCompile(`^(\s+#.*)*(\s*\n\.\.\.(\s+#.*)?)?\s*$`)
	directiveName    = regexp.MustCompile(`^%(\S+)`)
)

func (d *document) add(line []byte) {
	switch {
	case d.contentAt >= 0, isBlank(line):
	case !d.started && line[0] == '%':
		if name := directiveName.FindSubmatch(line); name != nil && string(name[1]) != "YAML" && string(name[1]) != "TAG" {
			line = []byte("\n") // readers are to ignore it
		}
		if versionDirective.Match(line) {
			d.isOld = oldVersion.Match(line)
		}
		line = versionDirective.ReplaceAll(line, []byte("%YAML 1.1"))
	case isMarker(line, "---"):
		if d.started = true; !isBlank(line[len("---"):]) {
			d.contentAt = len(d.text) + len("---")
		}
	case !isMarker(line, "...") || !isBlank(line[len("..."):]):
		d.started, d.contentAt = true, len(d.text)
	}
	d.text = append(d.text, line...)
}

// asJSON returns the document's value if that is JSON text, and otherwise nil.
func (d *document) asJSON() []byte {
	if d.contentAt < 0 || d.isOld { // not all JSON means the same in YAML 1.1
		return nil
	}
	text := d.text[d.contentAt:]
	e, ok := rawjson.Validate(text, rawjson.Strict()).(*rawjson.Error)
	if !ok {
		return text
	}
	// Comments and the end marker may follow the value.
	value := text[:e.Offset]
	if !rawjson.Valid(value) || !documentEnd.Match(text[len(value)-1:]) {
		return nil
	}
	return value
}

func isMarker(line []byte, marker string) bool {
	rest, ok := bytes.CutPrefix(line, []byte(marker))
	return ok && (len(rest) == 0 || rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n')
}

// isBlank reports whether a line has at most a comment.
func isBlank(line []byte) bool {
	line = bytes.TrimLeft(line, " \t\n")
	return len(line) == 0 || line[0] == '#'
}

// leadsToMarker reports whether only comments and directives lie between the
// byte-order mark at text[0] and the next "---" or the end.
func leadsToMarker(text []byte) bool {
	for line := range bytes.Lines(text[len(byteOrderMark):]) {
		if !isBlank(line) && line[0] != '%' {
			return isMarker(bytes.TrimPrefix(line, []byte(byteOrderMark)), "---")
		}
	}
	return true
}
