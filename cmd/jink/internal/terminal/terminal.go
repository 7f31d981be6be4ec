// Package terminal holds what the command shows only to a person: colour and progress.
package terminal

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// Is reports whether f is a terminal that understands escape sequences.
func Is(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(f)
}

// WantsColor reports whether f is a terminal and NO_COLOR does not object.
func WantsColor(f *os.File) bool { return os.Getenv("NO_COLOR") == "" && Is(f) }

// Escape sequences for colour.
const (
	Bold    = "\x1b[1m"
	Red     = "\x1b[1;31m"
	Reset   = "\x1b[0m"
	green   = "\x1b[32m"
	yellow  = "\x1b[33m"
	blue    = "\x1b[1;34m"
	magenta = "\x1b[35m"
)

// A Progress keeps one line up to date with how much of an input has been read.
// Work that ends within a second shows nothing. A nil Progress shows nothing at all.
type Progress struct {
	w     io.Writer
	name  string
	done  int64
	total int64
	due   time.Time
	shown bool
}

// NewProgress returns a Progress that draws on w.
func NewProgress(w io.Writer) *Progress { return &Progress{w: w} }

// Start begins an input of total bytes, or of unknown size if total is zero.
func (p *Progress) Start(name string, total int64) {
	if p == nil {
		return
	}
	if p.due.IsZero() {
		p.due = time.Now().Add(time.Second)
	}
	p.name, p.done, p.total = name, 0, total
}

// Add counts n more bytes.
func (p *Progress) Add(n int) {
	if p == nil {
		return
	}
	if p.done += int64(n); time.Now().Before(p.due) {
		return
	}
	p.due, p.shown = time.Now().Add(100*time.Millisecond), true
	// The name is clipped because a line that wraps cannot be drawn over.
	fmt.Fprintf(p.w, "\r\x1b[K%.40s: %.1f MB", p.name, float64(p.done)/1e6)
	if p.total > 0 {
		fmt.Fprintf(p.w, " (%d%%)", min(100*p.done/p.total, 100))
	}
}

// Clear erases the line, so that something else can be printed.
func (p *Progress) Clear() {
	if p != nil && p.shown {
		fmt.Fprint(p.w, "\r\x1b[K")
		p.shown = false
	}
}
