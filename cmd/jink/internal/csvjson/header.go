package csvjson

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/jink-json/jink/rawjson"
)

func (r *reader) readHeader() error {
	if err := r.skipPreamble(); err != nil {
		return err
	}
	start := r.source.seen.Len() - r.buffered.Buffered()
	r.csv = csv.NewReader(r.buffered)
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.ReuseRecord = r.Separator, -1, true
	r.csv.TrimLeadingSpace = !unicode.IsSpace(r.Separator)
	names, err := r.nextRow()
	text := r.source.seen.Bytes()[start:][:r.csv.InputOffset()]
	r.source.seen = nil
	// Another separator also causes faults with quotes, so it is looked for first.
	if err := cmp.Or(r.checkSeparators(text), err); err != nil {
		return err
	}
	// Spaces at the start of a cell are data, unless the header has one after every separator.
	spaced := bytes.Count(text, []byte(string(r.Separator)+" "))
	r.csv.TrimLeadingSpace = r.csv.TrimLeadingSpace && spaced > 0 && spaced == bytes.Count(text, []byte(string(r.Separator)))
	r.headerLine = r.line
	r.header = make([]column, len(names))
	seen := make(map[string]bool, len(names))
	for i, name := range names {
		// Spreadsheets pad a title, or a whole table, with empty cells. Only a
		// column of row labels, as pandas and R write it, has no name on purpose.
		if name == "" && (i > 0 || slices.Contains(names[1:], "")) {
			continue
		}
		if seen[name] {
			return r.fault(i, fmt.Sprintf("the header has the name %.40q twice; if this line is not the header, use --skip-lines", name))
		}
		seen[name] = true
		r.header[i] = append(rawjson.AppendQuote(nil, name), ':')
	}
	return nil
}

// skipPreamble passes the lines that the user has named, and then a line such as
// "sep=;", by which a file tells Excel its separator.
func (r *reader) skipPreamble() error {
	for skipped := 0; skipped < r.SkipLines; {
		switch _, err := r.buffered.ReadSlice('\n'); err {
		case nil:
			skipped++
		case bufio.ErrBufferFull:
		case errLongRow:
			return &Error{skipped + 1, 1, "the lines to skip are longer than the limit on a row; raise it with --max-record"}
		default:
			return err
		}
	}
	const prefix = "sep="
	line, _ := r.buffered.Peek(len(prefix + ";\n"))
	if rest, ok := bytes.CutPrefix(line, []byte(prefix)); ok && len(rest) == 2 && isLineEnd(rest[1]) && strings.IndexByte(separators, rest[0]) >= 0 {
		r.Separator, r.Certain = rune(rest[0]), true
		_, _ = r.buffered.Discard(len(prefix + ";")) // the rest is an empty line
	}
	r.line = r.SkipLines
	return nil
}

func isLineEnd(c byte) bool { return c == '\r' || c == '\n' }

const separators = ",;\t|"

// checkSeparators looks outside quotes in the text up to the header's end, for
// signs that cells or rows are separated in another way.
func (r *reader) checkSeparators(text []byte) error {
	var counts [256]int
	line, quoted := r.SkipLines+1, false
	text = bytes.TrimRight(text, "\r\n")
	for i, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '\n':
			line, counts = line+1, [256]int{}
		case c == '\r' && text[i+1] != '\n':
			return &Error{line, 1, "lines end in a carriage return alone, and CSV needs LF or CRLF; tr '\\r' '\\n' mends that"}
		default:
			counts[c]++
		}
	}
	if r.Certain {
		return nil
	}
	for _, other := range separators {
		// A name often holds a comma, and may hold anything between tabs.
		harmless := r.Separator == '\t' && counts['\t'] > 0 || other == '|' && counts[other] < counts[r.Separator]
		if other != r.Separator && counts[other] > 0 && !harmless {
			return &Error{line, 1, fmt.Sprintf("the header holds %q, so the separator may not be %q; name it, as in --separator %[1]q", other, r.Separator)}
		}
	}
	return nil
}
