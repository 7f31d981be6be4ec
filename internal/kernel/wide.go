//go:build amd64 && !purego

package kernel

// These are the AVX-512 forms of the functions in asm.go.

//go:noescape
func validateWide(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func validateMarkingWide(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func compactWide(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func compactMarkingWide(v *Validator, dst, src, head *byte, size int, marks *Marks) (read, written int)

//go:noescape
func stripWide(q *Quoting, dst, src *byte, size int) (written int)

//go:noescape
func skipStringWide(q *Quoting, src *byte, size int) (end int)

//go:noescape
func skipContainerWide(q *Quoting, src *byte, size, depth int) (end, left int)
