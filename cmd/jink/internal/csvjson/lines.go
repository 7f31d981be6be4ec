package csvjson

import (
	"bufio"
	"bytes"
	"regexp"
	"strings"
)

// Quoting says what a quotation mark in a table means.
type Quoting string

// With neither of these, the first line with a quote decides in TSV, and any other table is QuotingCSV.
const (
	QuotingCSV  Quoting = "csv"  // as in RFC 4180
	QuotingNone Quoting = "none" // it is text, as databases and cut write TSV
)

const byteOrderMark = "\ufeff"

// A lineSource gives package csv one line at a time, in the form of RFC 4180.
type lineSource struct {
	r         *bufio.Reader
	separator []byte
	quoting   Quoting // empty until a line has decided
	line      bytes.Buffer
	err       error

	inCell       bool // the latest line ends inside a quoted cell
	startsQuoted bool // the latest row's first cell is in quotes
	endsInLF     bool // the latest whole row ends without a carriage return
}

func (s *lineSource) Read(p []byte) (int, error) {
	if s.line.Len() == 0 && s.err == nil {
		s.err = s.readLine()
		s.mendLine()
	}
	if s.line.Len() == 0 {
		return 0, s.err
	}
	return s.line.Read(p)
}

func (s *lineSource) readLine() error {
	for {
		part, err := s.r.ReadSlice('\n')
		s.line.Write(part)
		if err != bufio.ErrBufferFull {
			return err
		}
	}
}

// quotedTSV matches a line that starts a row by RFC 4180. Its last cell may go on in the next line.
var quotedTSV = regexp.MustCompile(`^(("([^"]|"")*"|[^"\t]*)\t)*("([^"]|"")*("\r?\n?)?|[^"\t]*)$`)

func (s *lineSource) mendLine() {
	quotes := bytes.Count(s.line.Bytes(), []byte(`"`))
	if !s.inCell {
		s.startRow(quotes > 0)
	}
	if quotes%2 == 1 && s.quoting == QuotingCSV {
		s.inCell = !s.inCell
	}
	hasCRLF := bytes.HasSuffix(s.line.Bytes(), []byte("\r\n"))
	switch {
	case !s.inCell:
		s.endsInLF = !hasCRLF
	case hasCRLF && s.endsInLF:
		// This is data, not the file's line end. Package csv drops one carriage return, so it gets two.
		s.line.Truncate(s.line.Len() - len("\n"))
		s.line.WriteString("\r\n")
	}
}

// startRow mends the first line of a row.
func (s *lineSource) startRow(hasQuote bool) {
	s.startsQuoted = false
	if !hasQuote {
		return
	}
	// The mark of a file that was joined on would hide that its first cell is quoted.
	if bytes.HasPrefix(s.line.Bytes(), []byte(byteOrderMark+`"`)) {
		s.line.Next(len(byteOrderMark))
	}
	if s.quoting == "" && quotedTSV.Match(s.line.Bytes()) {
		s.quoting = QuotingCSV
	}
	if s.quoting == QuotingCSV {
		s.startsQuoted = s.line.Bytes()[0] == '"'
		return
	}
	s.quoting = QuotingNone
	s.quoteCells()
}

// quoteCells puts each cell that has a quote in quotes, so that it is read as it stands.
func (s *lineSource) quoteCells() {
	text := bytes.TrimSuffix(s.line.Bytes(), []byte("\n"))
	text = bytes.TrimSuffix(text, []byte("\r"))
	cells := bytes.Split(text, s.separator)
	for i, cell := range cells {
		if bytes.ContainsRune(cell, '"') {
			cells[i] = []byte(`"` + strings.ReplaceAll(string(cell), `"`, `""`) + `"`)
		}
	}
	quoted := append(bytes.Join(cells, s.separator), s.line.Bytes()[len(text):]...)
	s.line.Reset()
	s.line.Write(quoted)
}
