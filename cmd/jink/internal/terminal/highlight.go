package terminal

import "io"

// A Highlighter colours the valid JSON that is written to it, in pieces of any size.
type Highlighter struct {
	w        io.Writer
	buf      []byte
	open     []byte // the brackets that are open
	color    string // of the token in progress
	wantName bool
	inString bool
	escaped  bool
}

// NewHighlighter returns a Highlighter that writes to w.
func NewHighlighter(w io.Writer) *Highlighter { return &Highlighter{w: w} }

// Write leaves the terminal's colour reset, in case nothing follows.
func (h *Highlighter) Write(p []byte) (int, error) {
	h.buf = h.buf[:0]
	current := ""
	setColor := func(color string) {
		if color != current {
			if current != "" {
				h.buf = append(h.buf, Reset...)
			}
			h.buf, current = append(h.buf, color...), color
		}
	}
	for _, c := range p {
		h.step(c)
		setColor(h.color)
		h.buf = append(h.buf, c)
	}
	setColor("")
	if _, err := h.w.Write(h.buf); err != nil {
		return 0, err
	}
	return len(p), nil
}

// step sets h.color for c.
func (h *Highlighter) step(c byte) {
	if h.inString {
		h.inString, h.escaped = c != '"' || h.escaped, c == '\\' && !h.escaped
		return
	}
	switch c {
	case '"':
		h.inString, h.color = true, green
		if h.wantName {
			h.color = blue
		}
		return
	case '{', '[':
		h.open, h.wantName = append(h.open, c), c == '{'
	case '}', ']':
		h.open, h.wantName = h.open[:max(len(h.open)-1, 0)], false
	case ',':
		h.wantName = len(h.open) > 0 && h.open[len(h.open)-1] == '{'
	case ':':
		h.wantName = false
	case ' ', '\t', '\n':
	case 't', 'f', 'n':
		h.color = magenta
		return
	default:
		if h.color != magenta {
			h.color = yellow
		}
		return
	}
	h.color = ""
}
