// Package csvjson reads a table of CSV as NDJSON: an object for each row, with
// the header's names and a string for every cell.
//
// A file that may be meant in another way, because of its
// separator, a title above its header or a second header, is refused with that cause.
// Only the quotes of TSV are told from the text; see [Reader.Doubt].
package csvjson

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jink-json/jink/rawjson"
)

// Options say how a table is written.
type Options struct {
	Separator   rune
	Certain     bool // the user has named the separator, so the header may hold other ones
	SkipLines   int  // before the header
	MaxRowBytes int
	Quoting     Quoting
	Repeats     Repeats
}

// An Error reports a table that is malformed or in doubt. It ends the reading.
type Error struct {
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

const (
	titleAdvice   = "if a title stands above the header, use --skip-lines"
	maxTitleLines = 20
	// bufferSize is also how much NDJSON is made at a time.
	bufferSize = 64 << 10
)

// A Reader reads a table as NDJSON.
type Reader struct {
	Options
	source   *rowSource
	buffered *bufio.Reader
	lines    *lineSource
	csv      *csv.Reader

	hasSeparatorLine bool
	names            []string // of the header, as asName gives them
	isName           map[string]bool

	doubt        *Error
	surelyQuoted bool

	header     []column // nil until it has been read
	headerLine int
	line       int // on which the latest row starts
	rows       int
	out        bytes.Buffer
	err        error
}

// A column has its name as JSON with a colon after it, or nil if it has no name.
type column []byte

// NewReader returns the NDJSON of the table in r, which is UTF-8. A fault in the
// table is an [*Error], which comes after the rows before it.
func NewReader(r io.Reader, opts Options) *Reader {
	source := &rowSource{r: r, room: opts.MaxRowBytes + bufferSize, seen: new(bytes.Buffer)}
	return &Reader{Options: opts, source: source, buffered: bufio.NewReaderSize(source, bufferSize)}
}

func (r *Reader) Read(p []byte) (int, error) {
	if r.header == nil && r.err == nil {
		r.err = r.readHeader()
	}
	// A row that has arrived is not held back for the next.
	for r.err == nil && (r.out.Len() == 0 || r.out.Len() < min(len(p), bufferSize) && r.buffered.Buffered() > 0) {
		r.err = r.convertRow()
	}
	if r.out.Len() == 0 {
		return 0, r.err
	}
	return r.out.Read(p)
}

// Doubt tells, after the reading, where quotes were first taken off a cell of TSV
// that may have had them as text. It is nil if there is no such doubt.
func (r *Reader) Doubt() *Error {
	if r.surelyQuoted {
		return nil
	}
	return r.doubt
}

// weighQuotes notes what the latest row shows of the quotes in TSV. A quoted name, or a
// doubled quote in a quoted cell, is a sure sign of a writer that follows RFC 4180.
func (r *Reader) weighQuotes(cells []string) {
	if !r.infersQuoting() || r.lines.quoting != QuotingCSV || r.surelyQuoted {
		return
	}
	if r.doubt == nil {
		r.doubt = r.fault(0, "quotes around cells were removed, as in CSV; if they are text, use --quoting none, and if not, --quoting csv")
	}
	r.surelyQuoted = r.header == nil || slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, `"`) })
}

func (r *Reader) infersQuoting() bool { return r.Quoting == "" && r.Separator == '\t' }

// nextRow returns the cells of the next row that is not padding.
func (r *Reader) nextRow() ([]string, error) {
	for {
		r.source.room = r.MaxRowBytes + bufferSize
		cells, err := r.csv.Read()
		if e, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, &Error{e.Line + r.SkipLines, e.Column, fmt.Sprintf(
				"CSV: %v; a cell with a quote in it must be in quotes, and have that quote doubled; if all quotes in the file are text, use --quoting none", e.Err)}
		}
		if err == errLongRow {
			return nil, &Error{r.line + 1, 1, fmt.Sprintf(
				"a row of CSV is longer than the limit of %d bytes; a closing quote may be missing, or else raise it with --max-record", r.MaxRowBytes)}
		}
		if err != nil {
			return nil, err
		}
		r.line = r.position(0).Line
		r.weighQuotes(cells)
		for i, cell := range cells {
			if !utf8.ValidString(cell) {
				return nil, r.fault(i, "the text is not UTF-8: it may be in a legacy encoding such as Windows-1252")
			}
		}
		isBlankLine := len(cells) == 1 && strings.TrimSpace(cells[0]) == ""
		if !isBlankLine && slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) || r.isEmptyRecord(cells) {
			return cells, nil
		}
	}
}

// isEmptyRecord reports whether a row without text starts with a quoted cell. That is how a record of
// empty values is written, whereas the rows with which a spreadsheet pads a table have only separators.
func (r *Reader) isEmptyRecord(cells []string) bool {
	return len(cells) == len(r.header) && r.lines.startsQuoted
}

func (r *Reader) convertRow() error {
	cells, err := r.nextRow()
	if err != nil {
		return err
	}
	if skip, err := r.checkRepeat(cells); skip || err != nil {
		return err
	}
	r.rows++
	if len(cells) != len(r.header) {
		return r.wrongWidth(cells)
	}
	if len(cells) == 1 && !r.Certain && !r.lines.startsQuoted {
		if err := r.checkLoneCell(cells[0]); err != nil {
			return err
		}
	}
	record := append(r.out.AvailableBuffer(), '{')
	for i, name := range r.header {
		if name != nil {
			record = append(rawjson.AppendQuote(append(record, name...), cells[i]), ',')
		} else if cells[i] != "" {
			return r.misfit(i, "column %d has no name in the header on line %d", i+1, r.headerLine)
		}
	}
	r.out.Write(append(record[:len(record)-len(",")], "}\n"...))
	return nil
}

var psqlFooter = regexp.MustCompile(`^\(\d+ rows?\)$`)

const footerCause = "this line looks like the count of rows that psql adds; it is left out with --pset footer=off"

// checkLoneCell doubts a cell without quotes in a table of one column, where any line would fit.
func (r *Reader) checkLoneCell(cell string) error {
	switch {
	case r.rows <= maxTitleLines && strings.ContainsAny(cell, separators):
		// A title above a table with another separator would pass for the header.
		return r.fault(0, "the header has one column, but this row seems to have more; "+titleAdvice+" and --separator, and if not, --separator alone")
	case psqlFooter.MatchString(cell):
		return r.fault(0, footerCause+", and read as a record with --separator")
	}
	return nil
}

// wrongWidth reports a row with more or fewer cells than the header.
func (r *Reader) wrongWidth(cells []string) error {
	switch {
	case r.endsInHeader(cells):
		return r.fault(len(r.header)-1, "the header is repeated at the end of this row, as when a file without a last line end is joined to another; read each file by itself")
	case len(cells) == 1 && psqlFooter.MatchString(cells[0]):
		return r.fault(0, footerCause)
	}
	return r.misfit(0, "the row has %d cells, and the header on line %d has %d", len(cells), r.headerLine, len(r.header))
}

// position returns an Error, without a cause yet, at a cell of the latest row.
func (r *Reader) position(cell int) *Error {
	line, column := r.csv.FieldPos(cell)
	return &Error{Line: line + r.SkipLines, Column: column}
}

func (r *Reader) fault(cell int, cause string) *Error {
	e := r.position(cell)
	e.Cause = cause
	return e
}

// misfit reports a row that does not suit the header. Near the top, the header
// itself may be what is wrong.
func (r *Reader) misfit(cell int, format string, args ...any) error {
	e := r.fault(cell, fmt.Sprintf(format, args...))
	if r.rows <= maxTitleLines {
		e.Cause += "; " + titleAdvice + ", and for another separator --separator"
	}
	return e
}

var errLongRow = errors.New("the row is too long")

// A rowSource bounds what one row may read, since a quote that is never closed
// would take in the whole file.
type rowSource struct {
	r    io.Reader
	room int
	seen *bytes.Buffer // a copy of all that was read; nil after the header
}

func (s *rowSource) Read(p []byte) (int, error) {
	if s.room <= 0 {
		return 0, errLongRow
	}
	n, err := s.r.Read(p)
	s.room -= n
	if s.seen != nil {
		s.seen.Write(p[:n])
	}
	return n, err
}
