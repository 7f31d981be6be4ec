package datacmd

import (
	"errors"
	"io"
	"strings"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// hint suggests another way to read a file that seems to be of another format.
// The record is nil for a fault in a document.
func (a *app) hint(path string, e *rawjson.Error, record *stream.RecordError) string {
	format := a.formatFor(path)
	secondValue := strings.Contains(e.Cause, "top-level value") && format != formatSequence
	switch {
	case formatOf(path) == formatYAML && !a.readsYAML:
		return " (this command does not read YAML; 'jink convert' makes JSON of it)"
	case e.Found == "'`'" && e.Column == 1:
		return " (remove the Markdown code fence around the JSON)"
	case e.Expected == "UTF-8":
		return " (the file may be in a legacy encoding such as Windows-1252; save it as UTF-8)"
	case !a.allowsComments(path) && (e.Cause == "trailing comma" || e.Found == "'/'" && strings.Contains(e.Cause, "comments")):
		return " (to allow comments and trailing commas, use --jsonc)"
	case e.Found == `'\x1e'` && format != formatSequence:
		return " (for an RFC 7464 sequence, use --seq)"
	case secondValue && record == nil && e.Line == 2 && e.Column == 1:
		return " (for several values in a row, use --seq; if each is one line, you can also use --ndjson)"
	case secondValue, e.Found == `'\ufeff'` && e.Expected == "the end of the input":
		return " (for several values in a row, use --seq)"
	case record != nil && len(record.Text) == 1 && errors.Is(e, io.ErrUnexpectedEOF):
		return " (an NDJSON record must be on one line; for indented records, use --seq; for one document, use --ndjson=false)"
	}
	return ""
}
