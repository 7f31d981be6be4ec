package csvjson

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink-json/jink/rawjson"
)

func (r *Reader) readHeader() error {
	if err := r.skipPreamble(); err != nil {
		return err
	}
	start := r.source.seen.Len() - r.buffered.Buffered()
	r.lines = &lineSource{r: r.buffered, separator: []byte(string(r.Separator))}
	if !r.infersQuoting() {
		r.lines.quoting = cmp.Or(r.Quoting, QuotingCSV)
	}
	r.csv = csv.NewReader(r.lines)
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.ReuseRecord = r.Separator, -1, true
	r.csv.TrimLeadingSpace = !unicode.IsSpace(r.Separator)
	names, err := r.nextRow()
	text := r.source.seen.Bytes()[start : r.source.seen.Len()-r.buffered.Buffered()]
	r.source.seen = nil
	// Another separator also causes faults with quotes, so it is looked for first.
	if err := cmp.Or(r.checkControls(text), r.checkSeparators(text), err); err != nil {
		return err
	}
	// Spaces at the start of a cell are data, unless the header has one after every separator.
	r.csv.TrimLeadingSpace = r.csv.TrimLeadingSpace && r.isSpaced(text)
	r.headerLine = r.line
	r.names = asNames(names)
	r.isName = make(map[string]bool, len(names))
	for _, name := range r.names {
		r.isName[name] = true
	}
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

// isSpaced reports whether the last line of text has separators, and a space after each.
func (r *Reader) isSpaced(text []byte) bool {
	text = bytes.TrimRight(quotedText.ReplaceAll(text, []byte("x")), "\r\n")
	line := string(text[bytes.LastIndexByte(text, '\n')+1:])
	spaced := strings.Count(line, string(r.Separator)+" ")
	return spaced > 0 && spaced == strings.Count(line, string(r.Separator))
}

var (
	quotedText    = regexp.MustCompile(`"[^"]*"`)
	separatorLine = regexp.MustCompile(`^(?i:sep=([^"\r\n\x{FFFD}\x00])|"sep=([^"\r\n\x{FFFD}\x00])")[\r\n]`)
)

// skipPreamble passes the lines that the user has named, and then a line such as
// "sep=;", by which a file tells Excel its separator.
func (r *Reader) skipPreamble() error {
	for skipped := 0; skipped < r.SkipLines; {
		switch _, err := r.buffered.ReadSlice('\n'); err {
		case nil:
			skipped++
		case bufio.ErrBufferFull:
		case io.EOF:
			return &Error{skipped + 1, 1, fmt.Sprintf("the file ends within the %d lines that --skip-lines names", r.SkipLines)}
		case errLongRow:
			return &Error{skipped + 1, 1, "the lines to skip are longer than the limit on a row; raise it with --max-record"}
		default:
			return err
		}
	}
	// Waiting for more than is needed would hold back the first row of a live stream.
	start, _ := r.buffered.Peek(len(`"sep`))
	if bytes.Contains(bytes.ToLower(start), []byte("sep")) {
		start, _ = r.buffered.Peek(len(`"sep="`+"\n") + utf8.UTFMax)
	}
	if match := separatorLine.FindSubmatch(start); match != nil {
		r.Separator, _ = utf8.DecodeRune(slices.Concat(match[1], match[2]))
		r.Certain = true
		r.hasSeparatorLine = true
		_, _ = r.buffered.Discard(len(match[0]) - len("\n")) // the rest is an empty line
	}
	r.line = r.SkipLines
	return nil
}

// checkControls refuses a header with one of the lowest bytes. UTF-16 in Cyrillic,
// Greek or Arabic is full of them, and is otherwise valid as UTF-8.
func (r *Reader) checkControls(text []byte) error {
	at := bytes.IndexFunc(text, func(c rune) bool { return c < '\t' && c != r.Separator })
	if at < 0 {
		return nil
	}
	line := r.SkipLines + 1 + bytes.Count(text[:at], []byte("\n"))
	return &Error{line, 1, fmt.Sprintf("the header holds the control character %U; if the text is UTF-16 without a byte-order mark, "+
		"save it as UTF-8, and if that is the separator, name it with --separator", text[at])}
}

const separators = ",;\t|"

// checkSeparators looks outside quotes in the text up to the header's end, for
// signs that cells or rows are separated in another way.
func (r *Reader) checkSeparators(text []byte) error {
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
