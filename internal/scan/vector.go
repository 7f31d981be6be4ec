package scan

import (
	"bytes"
	"slices"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/wire"
)

// minVector is the size of input below which the machine is quicker than the kernel.
const minVector = 64

// suitsVector reports whether the value at src[0] is a container that is not
// empty, and should start on the kernel.
func suitsVector(src []byte, maxDepth int) bool {
	return len(src) >= minVector && wire.IsOpener(src[0]) && !wire.IsCloser(src[1]) && maxDepth > 0 && kernel.Vector()
}

func checks(mode Mode) kernel.Check { return kernel.Check(mode & (CheckUTF8 | CheckSurrogates)) }

// container runs the kernel over the array or object at src[0], and returns its
// length. If dst is not nil, it also appends the compact form there. The outcome
// is Closed, Invalid, or Deep if only the machine can tell.
func container(dst, src []byte, mode Mode, maxDepth int, esc wire.Escape) (n int, out []byte, outcome kernel.Outcome) {
	var v kernel.Validator
	find := kernel.Check(esc&(wire.EscapeHTML|wire.EscapeJS)) * kernel.FindHTML
	v.Start(2|uint64(src[0]>>5&1), 1<<(uint(min(maxDepth, wordLevels))&63), kernel.AfterLead, checks(mode)|find)

	var seen *names
	var marks *kernel.Marks
	if mode&CheckNames != 0 {
		seen = newNames(mode, false)
		if marks = &seen.marks; src[0] == '{' {
			seen.open()
		}
	}
	if dst != nil {
		dst = append(dst, src[0])
	}
	for n = 1; outcome == kernel.Running || outcome == kernel.Found; {
		var room []byte
		var read, written int
		if dst != nil {
			dst = slices.Grow(dst, len(src)-n) // escapes use room up
			room = dst[len(dst):cap(dst)]
		}
		if len(src)-n > kernel.MaxLast {
			read, written, outcome = v.Run(room, src[n:], marks)
		} else {
			read, written, outcome = v.RunLast(room, src[n:], marks)
		}
		if outcome >= kernel.Invalid {
			break
		}
		if seen != nil && !seen.addMarked(src, n) {
			outcome = kernel.Invalid
		}
		if n += read; dst != nil {
			dst = dst[:len(dst)+written]
			if found, kept := v.Found(); found != 0 {
				dst = escapeFound(dst, found, kept)
			}
		}
	}
	if seen != nil {
		seen.release()
	}
	return n, dst, outcome
}

// places has the kernel's name for each state in which it can take over, plus one.
var places = [afterValue + 1]kernel.Place{
	WantValue:           1 + kernel.AfterSeparator,
	WantValueOrArrayEnd: 1 + kernel.AfterLead,
	WantNameOrObjectEnd: 1 + kernel.AfterLead,
	WantName:            1 + (kernel.AfterLead | kernel.AfterSeparator),
	WantColon:           1 + kernel.AfterName,
	WantStringByte:      1 + kernel.InString,
	afterValue:          1,
}

// minVectorChunk is the size of chunk below which handing over does not pay.
const minVectorChunk = 2 * kernel.MinRun

// runChunk is run for a chunk of a stream. The kernel takes what it can, and the
// machine the edges, and everything after the point where the kernel gives up.
func (m *machine) runChunk(src []byte, i int, deep *spill) (int, Status) {
	for kernel.Vector() && len(src)-i >= minVectorChunk {
		if m.stack == 1 || places[m.at] == 0 {
			// Outside a container, or within a number: take one step. It cuts no unit.
			to := skipSpace(src, i)
			for to < len(src) && (inScalar[src[to]] || src[to] == 't' || src[to] == 'f' || src[to] == 'n') {
				to++
			}
			if to == len(src) || m.at == WantStringByte {
				break
			}
			n, st := m.run(src[:to+1], i, deep, nil)
			if i = n; st != More {
				return n, st
			}
			continue
		}
		n, st := m.handOver(src, i)
		if st == Bad {
			return n, st
		} else if n == i {
			break
		}
		i = n
	}
	return m.run(src, i, deep, nil)
}

// handOver makes one call of the kernel from src[i], and returns where the
// machine now stands. If the kernel objects, nothing has changed.
func (m *machine) handOver(src []byte, i int) (int, Status) {
	at := places[m.at] - 1
	if m.inName {
		at |= kernel.AfterName
	}
	var v kernel.Validator
	var marks *kernel.Marks
	if m.names != nil {
		marks = &m.names.marks
	}
	v.Start(m.stack, m.limit, at, checks(m.mode))
	read, _, outcome := v.Run(nil, src[i:], marks)
	if outcome >= kernel.Invalid {
		return i, More
	}
	if m.names != nil {
		if m.names.pending = m.inName; !m.names.addMarked(src, i) {
			return m.duplicate()
		}
	}
	text := src[i : i+read]
	m.stack, at = v.State()
	m.inName = false
	switch {
	case outcome == kernel.Closed:
		m.at = afterValue
		return i + read, More
	case at&kernel.InString != 0:
		m.at, m.inName = WantStringByte, at&kernel.AfterName != 0
		return i + lastWholeUnit(text), More
	}
	// A number or literal at the end is left for the machine to read again.
	end := len(bytes.TrimRight(text, "0123456789+-.Eaeflnrstu"))
	switch {
	case end < read && text[end] != '-' || end < read-1:
		m.at = WantValue
	case at == 0:
		m.at = afterValue
	case at == kernel.AfterName:
		m.at = WantColon
	case at == kernel.AfterLead && m.stack&1 == 0:
		m.at = WantValueOrArrayEnd
	case at == kernel.AfterLead:
		m.at = WantNameOrObjectEnd
	case at&kernel.AfterLead != 0 && m.stack&1 != 0:
		m.at = WantName
	default:
		m.at = WantValue
	}
	return i + end, More
}

// lastWholeUnit returns a point near the end of text that is in its last string
// and not inside a unit. The text starts at such a point or outside a string.
func lastWholeUnit(text []byte) int {
	for i := len(text) - 1; i >= len(text)-maxUnit; i-- {
		if text[i] == '"' && text[i-1] != '\\' {
			break
		}
		if text[i] != '\\' {
			continue
		}
		// This may be the second half of a pair. Then the first half has four hex digits.
		if string(text[i-6:i-4]) == `\u` && text[i-4]|0x20 == 'd' && text[i-3] >= '8' && text[i-3]|0x20 < 'c' &&
			hexDigit[text[i-2]] && hexDigit[text[i-1]] {
			i -= 6
		}
		return len(bytes.TrimRight(text[:i], `\`))
	}
	end := len(text)
	for end > len(text)-3 && text[end-1]&0xc0 == 0x80 {
		end--
	}
	if text[end-1] >= 0xc0 {
		end--
	}
	return end
}
