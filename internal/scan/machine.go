package scan

import (
	"math/bits"

	"github.com/jink-json/jink/internal/kernel"
	"github.com/jink-json/jink/internal/mem"
	"github.com/jink-json/jink/internal/wire"
)

// wordLevels is the number of open containers that one word of the stack holds.
const wordLevels = 62

// spill holds the full words of the stack. It lives apart from the machine so
// that only deep text pays for clearing it.
type spill [MaxDepth / wordLevels]uint64

// needSpill is the status of a machine that was given no spill and needs one.
// The machine can go on from where it stopped.
const needSpill = Bad + 1

// A machine is the portable grammar. It can stop and go on at any byte.
type machine struct {
	// stack has one bit for each open container, set for an object, with the
	// innermost lowest and a marker bit above them all.
	stack   uint64
	limit   uint64 // opening a container needs stack < limit
	spilled int    // words in the spill
	room    int    // levels allowed beyond those in the spill

	at     Expect
	mode   Mode
	inName bool
	held   uint8 // length of part
	part   [maxUnit]byte

	fault Fault  // its offset counts from the start of the last input
	names *names // set for CheckNames

	// When compacting, the input before copied has gone to out[:written].
	compacting      bool
	copied, written int
}

func (m *machine) reset(mode Mode, maxDepth int) {
	m.stack, m.at, m.mode = 1, WantValue, mode
	m.setRoom(min(max(maxDepth, 0), MaxDepth))
}

func (m *machine) setRoom(levels int) {
	m.room, m.limit = levels, 1<<(uint(min(levels, wordLevels))&63)
}

// unspill takes the last full word back once the stack is empty.
func (m *machine) unspill(deep *spill) {
	m.spilled--
	m.stack = deep[m.spilled]
	m.setRoom(m.room + wordLevels)
}

// want translates the machine's state for a Fault.
func (m *machine) want() Expect {
	switch {
	case m.at == afterValue && m.stack&1 == 0:
		return WantCommaOrArrayEnd
	case m.at == afterValue:
		return WantCommaOrObjectEnd
	case m.at >= afterMinus:
		return WantDigit
	}
	return m.at
}

func (m *machine) fail(i int, kind FaultKind, want Expect) (int, Status) {
	m.fault = Fault{int64(i), kind, want}
	return max(i, 0), Bad
}

func (m *machine) duplicate() (int, Status) {
	m.fault = Fault{Offset: m.names.start, Kind: DuplicateName}
	return int(max(m.names.start, 0)), Bad
}

// halt stops in state at: for more input at the end of src, else with a fault.
func (m *machine) halt(src []byte, i int, at Expect) (int, Status) {
	if m.at = at; i == len(src) {
		return i, More
	}
	return m.fail(i, Syntax, m.want())
}

// finish ends the input, whose last piece had n bytes.
func (m *machine) finish(n int) (int, Status) {
	if m.at >= afterZero && m.at <= inExponent {
		if m.stack == 1 {
			return n, Done
		}
		m.at = afterValue
	}
	want := m.want()
	if m.held > 0 {
		_, _, want = m.unit(m.part[:m.held])
	}
	return m.fail(n, Truncated, want)
}

// run scans from src[i] to the end of the top-level value, a fault or the end
// of src. The states are labels, so that the processor predicts each one apart.
func (m *machine) run(src []byte, i int, deep *spill, out []byte) (int, Status) {
	var c byte
	var w, nonASCII uint64
	if m.mode&CheckUTF8 != 0 {
		nonASCII = highs
	}
	switch m.at {
	case WantValueOrArrayEnd:
		goto firstElement
	case WantName:
		goto name
	case WantNameOrObjectEnd:
		goto firstName
	case WantColon:
		goto colon
	case WantStringByte:
		goto moreText
	case afterValue:
		goto next
	case afterMinus:
		goto minus
	case afterZero:
		goto point
	case inInteger:
		goto integer
	case afterPoint:
		goto firstDecimal
	case inFraction:
		goto fraction
	case WantExponent:
		goto exponentSign
	case afterExponentSign:
		goto firstExponent
	case inExponent:
		goto exponent
	}

value:
	if i >= len(src) {
		return m.halt(src, i, WantValue)
	}
	switch c = mem.Load8(src, i); {
	case c == '"':
		if i++; m.stack == 1 {
			goto moreText
		}
		goto text
	case c-'1' < 9:
		i++
		goto integer
	case wire.IsOpener(c):
		if m.stack >= m.limit {
			if m.room <= wordLevels {
				return m.fail(i, TooDeep, 0)
			}
			if deep == nil {
				m.at = WantValue
				return i, needSpill
			}
			deep[m.spilled], m.stack = m.stack, 1
			m.spilled++
			m.setRoom(m.room - wordLevels)
		}
		i++
		if m.stack <<= 1; c == '[' {
			goto firstElement
		}
		if m.stack++; m.names != nil {
			m.names.open()
		}
		goto firstName
	case c > '[':
		if i+5 <= len(src) {
			if head := mem.Load32(src, i); head == wordNull || head == wordTrue {
				i += 4
				goto next
			} else if head == wordFals && mem.Load8(src, i+4) == 'e' {
				i += 5
				goto next
			}
		}
		m.at = afterValue
		goto unit
	case c == '0':
		i++
		goto point
	case c == '-':
		i++
		goto minus
	case wire.IsSpace(c):
		i = m.space(src, i, out)
		goto value
	}
	return m.halt(src, i, WantValue)

firstElement:
	if i >= len(src) {
		return m.halt(src, i, WantValueOrArrayEnd)
	}
	if c = mem.Load8(src, i); c == ']' {
		goto closing
	} else if startsValue[c] {
		goto value
	} else if wire.IsSpace(c) {
		i = m.space(src, i, out)
		goto firstElement
	}
	return m.halt(src, i, WantValueOrArrayEnd)

firstName:
	if i < len(src) {
		if c = mem.Load8(src, i); c == '"' {
			goto name
		} else if c == '}' {
			goto closingObject
		} else if wire.IsSpace(c) {
			i = m.space(src, i, out)
			goto firstName
		}
	}
	return m.halt(src, i, WantNameOrObjectEnd)

name:
	if i >= len(src) {
		return m.halt(src, i, WantName)
	}
	if c = mem.Load8(src, i); c != '"' {
		if !wire.IsSpace(c) {
			return m.halt(src, i, WantName)
		}
		i = m.space(src, i, out)
		goto name
	}
	if m.inName = true; m.names != nil {
		m.names.begin(i)
	}
	i++

text:
	for i+8 <= len(src) {
		w = mem.Load64(src, i)
		if w = textStops(w) | w&nonASCII; w != 0 {
			i += bits.TrailingZeros64(w) >> 3
			goto textStop
		}
		i += 8
	}
	for ; i < len(src); i++ {
		if c = src[i]; c < ' ' || c == '"' || c == '\\' || c&byte(nonASCII) != 0 {
			goto textStop
		}
	}
	return m.halt(src, i, WantStringByte)

textStop:
	if c = mem.Load8(src, i); c != '"' {
		if c < ' ' {
			return m.halt(src, i, WantStringByte)
		}
		m.at = WantStringByte
		goto unit
	}
	if i++; !m.inName {
		goto next
	}
	if m.inName = false; m.names != nil && !m.names.end(src, i-1) {
		return m.duplicate()
	}

colon:
	if i < len(src) {
		if c = mem.Load8(src, i); c == ':' {
			if i++; i < len(src) && mem.Load8(src, i) == ' ' && !m.compacting {
				i++
			}
			goto value
		} else if wire.IsSpace(c) {
			i = m.space(src, i, out)
			goto colon
		}
	}
	return m.halt(src, i, WantColon)

unit:
	if n, kind, want := m.units(src[i:]); kind == Truncated {
		m.held = uint8(copy(m.part[:], src[i+n:]))
		return len(src), More
	} else if i += n; kind != 0 {
		return m.fail(i, kind, want)
	} else if m.at == afterValue {
		goto next
	}

moreText:
	// A string outside any container never reaches the vector validator.
	if m.stack == 1 && kernel.Vector() {
		i += kernel.PlainRun(src[i:], kernel.StopBadUTF8*kernel.Stop(nonASCII>>63))
	}
	goto text

minus:
	if i >= len(src) || !isDigit(mem.Load8(src, i)) {
		return m.halt(src, i, afterMinus)
	}
	if i++; mem.Load8(src, i-1) == '0' {
		goto point
	}

integer:
	if i = digits(src, i); i >= len(src) {
		return m.halt(src, i, inInteger)
	}

point:
	if i >= len(src) {
		return m.halt(src, i, afterZero)
	}
	if mem.Load8(src, i) != '.' {
		goto letterE
	}
	i++

firstDecimal:
	if i >= len(src) || !isDigit(mem.Load8(src, i)) {
		return m.halt(src, i, afterPoint)
	}

fraction:
	if i = digits(src, i); i >= len(src) {
		return m.halt(src, i, inFraction)
	}

letterE:
	if mem.Load8(src, i)|0x20 != 'e' {
		goto next
	}
	i++

exponentSign:
	if i < len(src) && (src[i] == '+' || src[i] == '-') {
		i++
	} else if i >= len(src) || !isDigit(src[i]) {
		return m.halt(src, i, WantExponent)
	}

firstExponent:
	if i >= len(src) || !isDigit(src[i]) {
		return m.halt(src, i, afterExponentSign)
	}

exponent:
	if i = digits(src, i); i >= len(src) {
		return m.halt(src, i, inExponent)
	}

next:
	if m.stack == 1 {
		if m.spilled == 0 {
			return i, Done
		}
		m.unspill(deep)
	}
	if i >= len(src) {
		return m.halt(src, i, afterValue)
	}
	if c = mem.Load8(src, i); c == ',' {
		if i++; m.stack&1 == 0 {
			goto value
		}
		goto name
	}
	if c != ']'+byte(m.stack&1)<<5 {
		if !wire.IsSpace(c) {
			return m.halt(src, i, afterValue)
		}
		i = m.space(src, i, out)
		goto next
	}

closingObject:
	if m.names != nil && c == '}' {
		m.names.close()
	}

closing:
	m.stack >>= 1
	i++
	goto next
}

// space skips the white space that starts at src[i]. When compacting, it copies
// the text before it.
func (m *machine) space(src []byte, i int, out []byte) int {
	end := i + 1
	for end+8 <= len(src) {
		w := mem.Load64(src, end) ^ ' '*ones
		if w == 0 {
			end += 8
			continue
		}
		if end += bits.TrailingZeros64(w) >> 3; mem.Load8(src, end) != '\t' {
			break
		}
		end++
	}
	if m.compacting {
		// The output is never ahead of the input, so it has the same room.
		if from := m.copied; i-from <= 32 && from+32 <= len(src) {
			copy32(out[m.written:m.written+32], 0, src, from)
		} else {
			copy(out[m.written:], src[from:i])
		}
		m.written += i - m.copied
		m.copied = end
	}
	return end
}
