package datacmd

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// An editFunc returns the new text of a value, which is valid. Blank is that text
// without comments.
type editFunc func(text, blank []byte) ([]byte, error)

// editEach prints the input with its document, or each of its records, edited.
// Every other byte is printed as it came, a record that fails included.
func (a *app) editEach(in *input, out *output, change editFunc) error {
	if !in.format.hasRecords() {
		return a.editDocument(in, out, change)
	}
	w, err := newSplicer(in, out)
	if err != nil {
		return err
	}
	for record, err := range readRecords[stream.Raw](a, in) {
		if err == nil {
			err = rewriteRecord(w, record, change)
		}
		if err != nil {
			if err := a.skipRecord(in, err); err != nil {
				return err
			}
			if err := w.copyTo(record.End.Offset); err != nil {
				return err
			}
		}
	}
	return w.finish()
}

func (a *app) editDocument(in *input, out *output, change editFunc) error {
	blank, err := in.readDocument()
	if err == nil {
		err = rawjson.Validate(blank, a.rawOptions()...)
	}
	if err != nil {
		return err
	}
	text := blank
	if in.original != nil {
		text, in.loses = in.original, nil
	}
	if text, err = change(text, blank); err != nil {
		return err
	}
	w, err := in.text.NewWriter(out)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// rewriteRecord edits one record. If the edit fails, the error is a *stream.RecordError.
func rewriteRecord(w recordWriter, record rawRecord, change editFunc) error {
	text, err := change(w.original(record), record.Value)
	if err != nil {
		return &stream.RecordError{Position: record.Position, Err: err}
	}
	return w.replace(record, text)
}

// A recordWriter prints what becomes of an input's records, in their order.
type recordWriter interface {
	original(record rawRecord) []byte
	replace(record rawRecord, text []byte) error
	remove(record rawRecord) error
	add(text []byte) error // after the last record
	finish() error
}

type rawRecord = stream.Record[stream.Raw]

// A lineWriter prints NDJSON afresh.
type lineWriter struct{ out *output }

func (lineWriter) original(record rawRecord) []byte         { return record.Value }
func (w lineWriter) replace(_ rawRecord, text []byte) error { return w.out.writeLine(text) }
func (lineWriter) remove(rawRecord) error                   { return nil }
func (w lineWriter) add(text []byte) error                  { return w.out.writeLine(text) }
func (lineWriter) finish() error                            { return nil }

// A splicer copies an input, and puts new text in place of its records.
type splicer struct {
	in      *input
	w       io.Writer
	pending *bytes.Buffer // what has been read and not yet copied
	offset  int64         // of pending
	newline string        // the line end that was last seen
	last    byte          // that was written
	framed  bool          // by the record separators of RFC 7464
}

func newSplicer(in *input, out *output) (*splicer, error) {
	s := &splicer{in: in, pending: bytes.NewBuffer(in.original), newline: "\n", last: '\n'}
	if in.original == nil {
		in.Reader = io.TeeReader(in.Reader, s.pending)
	}
	var err error
	s.w, err = in.text.NewWriter(out)
	return s, err
}

func (s *splicer) write(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	// Values in a sequence may touch, but two numbers or literals would run together.
	if isInWord(s.last) && isInWord(text[0]) {
		text = slices.Concat([]byte(" "), text)
	}
	s.last = text[len(text)-1]
	_, err := s.w.Write(text)
	return err
}

func isInWord(c byte) bool { return c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' }

// take consumes the input up to an offset.
func (s *splicer) take(end int64) []byte {
	text := s.pending.Next(int(max(end-s.offset, 0)))
	s.offset += int64(len(text))
	if bytes.HasSuffix(text, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	s.framed = s.framed || bytes.HasSuffix(text, []byte{recordSeparator})
	return text
}

func (s *splicer) copyTo(end int64) error { return s.write(s.take(end)) }

func (s *splicer) original(record rawRecord) []byte {
	return s.pending.Bytes()[record.Offset-s.offset:][:len(record.Value)]
}

func (s *splicer) replace(record rawRecord, text []byte) error {
	before := s.copyTo(record.Offset)
	s.take(record.Offset + int64(len(record.Value)))
	return cmp.Or(before, s.write(text), s.copyTo(record.End.Offset))
}

// remove takes out the record's line too, unless that has a comment.
func (s *splicer) remove(record rawRecord) error {
	before := s.write(bytes.TrimRight(s.take(record.Offset), " \t\x1e"))
	s.take(record.Offset + int64(len(record.Value)))
	if rest := s.take(record.End.Offset); s.last != '\n' || len(bytes.TrimSpace(rest)) > 0 {
		return cmp.Or(before, s.write(rest))
	}
	return before
}

func (s *splicer) add(text []byte) error {
	err := s.finish()
	if s.framed {
		text = slices.Concat([]byte{recordSeparator}, text)
	}
	if s.last != '\n' {
		text = slices.Concat([]byte(s.newline), text)
	}
	return cmp.Or(err, s.write(append(text, s.newline...)))
}

func (s *splicer) finish() error {
	s.in.loses = nil
	return s.copyTo(s.offset + int64(s.pending.Len()))
}
