package datacmd

import (
	"errors"
	"io"
	"strings"

	"github.com/jink-json/jink/rawjson"
	"github.com/jink-json/jink/stream"
)

// hint suggests another way to read a file that seems to be of another format, or
// returns "". The record is nil for a fault in a document.
func (a *app) hint(path string, e *rawjson.Error, record *stream.RecordError) string {
	if named := formatOf(path); named.isConverted() && !a.converts {
		return "this command does not read " + strings.ToUpper(string(named)) + "; 'jink convert' makes JSON of it"
	}
	inSequence := a.formatFor(path) == formatSequence
	switch e.Mistake {
	case rawjson.MistakeCompressed:
		return "decompress it first; only files named .gz or .zst are read compressed"
	case rawjson.MistakeEncoding:
		return "save it as UTF-8, or convert it with that name: iconv -f NAME -t UTF-8"
	case rawjson.MistakeInvalidUTF8:
		return "the file may be in a legacy encoding such as Windows-1252; save it as UTF-8"
	case rawjson.MistakeCodeFence:
		return "remove the fence around the JSON"
	case rawjson.MistakeComment, rawjson.MistakeTrailingComma:
		if !a.declaresComments(path) {
			return "to allow comments and trailing commas, use --jsonc"
		}
	case rawjson.MistakeRecordSeparator:
		if !inSequence {
			return "for an RFC 7464 sequence, use --seq"
		}
	case rawjson.MistakeSecondValue, rawjson.MistakeByteOrderMark: // joined files have a mark where each began
		if !inSequence && record == nil && e.Line == 2 && e.Column == 1 {
			return "for several values in a row, use --seq; if each is one line, you can also use --ndjson"
		}
		if !inSequence {
			return "for several values in a row, use --seq"
		}
	default:
		if record != nil && len(record.Text) == 1 && errors.Is(e, io.ErrUnexpectedEOF) {
			return "an NDJSON record must be on one line; for indented records, use --seq; for one document, use --ndjson=false"
		}
	}
	return ""
}

// isNotText reports whether a fault shows that the input is not UTF-8 text at all.
func isNotText(e *rawjson.Error) bool {
	return e.Mistake == rawjson.MistakeCompressed || e.Mistake == rawjson.MistakeEncoding
}
