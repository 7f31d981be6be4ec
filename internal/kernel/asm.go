//go:build (amd64 || arm64) && !purego

package kernel

import "github.com/jink-json/jink/internal/mem"

//go:generate go -C _gen run .

// validate checks size bytes, a positive multiple of 64, and reads eight more.
// head has the same first 64 bytes as src, which is slow to read if just written.
// The marking forms fill marks, and the compact forms write up to size bytes to dst.
//
//go:noescape
func validate(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func validateMarking(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func compact(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func compactMarking(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

// strip takes a positive multiple of 64 bytes.
//
//go:noescape
func strip(q *Quoting, dst, src *byte, size int) (written int)

// skipString and skipContainer take at least 64 bytes. end is -1 if the value
// goes on; q is then right only if size is a multiple of 64.
//
//go:noescape
func skipString(q *Quoting, src *byte, size int) (end int)

//go:noescape
func skipContainer(q *Quoting, src *byte, size, depth int) (end, left int)

// plainRun and copyPlain take at least MinPlainRun bytes. See finishRun for a negative result.
//
//go:noescape
func plainRun(src *byte, size, stop int) (n int)

//go:noescape
func copyPlain(dst, src *byte, size, stop int) (n int)

// escape takes whole steps, and reads one more. It lets the text grow by spare bytes at most.
//
//go:noescape
func escape(dst, src *byte, size, spare, stop int, spellings *Spellings) (read, written int)

// unescape starts no step from size on. It reads a step and a byte further, and three bytes before src.
//
//go:noescape
func unescape(dst, src *byte, size int) (read, written int)

// PutFields writes the fields of the struct at value, from first on, to dst[i:], each with a comma
// after it, and adds them to count. It stops before a value that the field's Kind does not take, or
// once i is past limit. At the End it goes on to more structs of an array, after `},{`, from
// fields[0] and with a count of zero. It returns where it stopped, which may be within the nested
// structs of d, and how many structs of the array it has not begun.
//
// It needs a vector kernel. Its portable twin is quickFields in package encode.
//
//go:noescape
func PutFields(fields, first *Field, value mem.Ptr, dst *byte, i, limit, count, more int, d *Descent) (next *Field, end, members, left int)

// PutIndentedFields is PutFields with margin before each name and a space after each colon. more must be 0.
//
//go:noescape
func PutIndentedFields(fields, first *Field, value mem.Ptr, dst *byte, i, limit, count, more int, d *Descent, margin *Margin) (next *Field, end, members, left int)

// GetFloats reads up to room numbers, after the bracket or comma at src[i], into floats of size
// bytes at dst. At the end of a list it adds that to lists, which must have room, and goes on to
// a list that follows after a comma. It stops before a number that is invalid, of more than 19
// digits, very large or small, or too close to call. end is the bracket or comma where it stopped.
// A valid number with something invalid after it is stored, but not counted.
//
// i must be at least FloatsStart. It starts nothing from safe on, which is above i, and reads up to
// 96 bytes further. Unless the text goes on that far, a zero must end it. It needs a vector kernel.
// Its portable twin is the loop of decoder.readFloats in package decode.
//
//go:noescape
func GetFloats(lists *Lists, dst mem.Ptr, size, room int, src *byte, i, safe int) (count, end int)

// FilterNames follows count > 0 of the Marks of src[base:], and returns the index of the first that
// needs a closer look. It adds names to keys and objects to outer, which must have room. The names
// must be free of escapes, and be followed as HashName needs.
//
// It needs a vector kernel. Its portable twins are names.open, close and add in package scan.
//
//go:noescape
func FilterNames(f *Filter, keys *Key, outer *Object, src *byte, base int, starts, ends *uint16, count int) (done int)

// encodeBase64 and decodeBase64 take whole groups of digits, for at least one step.
//
//go:noescape
func encodeBase64(dst, src *byte, srcSize, dstSize int)

//go:noescape
func decodeBase64(dst, src *byte, srcSize, dstSize int) (faults uint64)
