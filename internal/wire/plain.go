package wire

// The functions in this file set the high bit of the first byte of a word that
// needs attention. Later bytes may be marked wrongly, and the other bits mean
// nothing: callers join the results and mask them with highs.

// special marks quotes, backslashes, control characters and bytes outside ASCII.
// Flipping bit 1 puts the quote next to the control characters.
func special(w uint64) uint64 {
	return (w ^ 0x02*ones - 0x21*ones) | (w ^ '\\'*ones - ones) | w
}

// markup marks <, > and &.
func markup(w uint64) uint64 {
	return (w | 0x02*ones ^ '>'*ones - ones) | (w ^ '&'*ones - ones)
}
