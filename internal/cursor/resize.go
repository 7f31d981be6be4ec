package cursor

// Resize drops the bytes before keep, and moves the rest to a buffer of at least
// size bytes. It is for a holder that knows better than doubling what it needs.
func (c *Cursor) Resize(keep, size int) {
	c.Base += int64(keep)
	c.move(c.Buf[keep:], size)
}
