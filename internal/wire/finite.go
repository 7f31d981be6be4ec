package wire

// IsFinite reports whether f is neither an infinity nor NaN, in one subtraction.
func IsFinite[F float32 | float64](f F) bool { return f-f == 0 }
