//go:build (amd64 || arm64) && !purego

package kernel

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

// encodeBase64 and decodeBase64 take at least one step.
//
//go:noescape
func encodeBase64(dst, src *byte, steps int)

//go:noescape
func decodeBase64(dst, src *byte, steps int) (faults uint64)
