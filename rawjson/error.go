package rawjson

import (
	"errors"
	"strconv"
	"strings"
)

// These errors are found in an [Error] by [errors.Is], and so is
// io.ErrUnexpectedEOF when the text ends too soon.
var (
	// ErrTooDeep means that nesting passed the limit of [MaxDepth].
	ErrTooDeep = errors.New("nesting is too deep")
	// ErrTooLarge means that the input passed the limit of [MaxBytes].
	ErrTooLarge = errors.New("input is too large")
	// ErrDuplicateName means that [Strict] found a name twice in one object.
	ErrDuplicateName = errors.New("duplicate object name")
)

// An Error says where a fault in JSON text is, and what it is. It holds no
// reference to the text. Its words are for people and may change: programs
// should use the position, Mistake and [errors.Is].
type Error struct {
	// Offset is the number of bytes before the fault.
	Offset int64
	// Line and Column count from 1. A line ends at '\n', and columns count
	// characters, not bytes.
	Line, Column int
	// Pointer is the JSON Pointer (RFC 6901) of the value at fault, or of the
	// enclosing array or object when the fault lies between values. It is empty
	// for the top-level value, for readers and for [ErrTooLarge].
	Pointer string
	// Found is what stands at the fault, and Expected is what could have. Either
	// may be empty.
	Found, Expected string
	// Cause names the likely mistake, such as a trailing comma, or is empty.
	Cause string
	// Mistake is Cause for programs, if it is one of the kinds that have a name.
	Mistake Mistake
	// Err is the kind of fault if it has a name, or the error given to [Explain].
	Err error

	excerpt string
}

// maxPointerShown bounds the pointer in a message, as the input sets its length.
const maxPointerShown = 120

// Error returns one line with the position, the fault and its cause.
func (e *Error) Error() string {
	var b strings.Builder
	if e.Line > 0 {
		b.WriteString("line " + strconv.Itoa(e.Line) + ", column " + strconv.Itoa(e.Column))
	} else {
		b.WriteString("offset " + strconv.FormatInt(e.Offset, 10))
	}
	if e.Pointer != "" {
		b.WriteString(", in " + clip(e.Pointer, maxPointerShown))
	}
	separator := ": "
	if e.Found != "" {
		b.WriteString(": found " + e.Found)
		separator = ", "
	}
	if e.Expected != "" {
		b.WriteString(separator + "expected " + e.Expected)
	}
	if e.Cause != "" {
		b.WriteString(": " + e.Cause)
	} else if e.Found == "" && e.Expected == "" && e.Err != nil {
		b.WriteString(": " + e.Err.Error())
	}
	return b.String()
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Excerpt returns two lines, with no final newline: the line of the fault, and a
// caret under it. A long line is clipped, and whatever is not printable is
// escaped. For a reader, the line ends where reading stopped; see [ReadPastFault].
func (e *Error) Excerpt() string { return e.excerpt }

// SetExcerpt draws the excerpt anew, from the text before and after the fault. It
// is for a caller that has more of the text than was checked, or its original.
func (e *Error) SetExcerpt(before, after []byte) { e.excerpt = excerpt(before, after) }
