//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	std "encoding/json"
	"io"
	"unicode/utf8"

	"github.com/jink-json/jink/internal/codec/decode"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
)

// decoderDialect is the state that Go 1.27's Decoder has beyond its place.
//
// What that Decoder does after an error depends on the error, on the call that
// met it and on the calls before. So once the stream goes wrong, a standard
// decoder is brought to the same place and splits the rest into tokens.
type decoderDialect struct {
	peeked bool
	// relayDue says that Decode has failed in a usual way without the relay, which has to fail too if it is needed.
	relayDue bool
	relay    *relay
}

// A relay is that standard decoder.
type relay struct {
	std     *std.Decoder
	source  relaySource
	shift   int64 // from its offsets to the stream's
	shifted error // the last error whose offset has been corrected
}

// inStep reports whether the Decoder stands right after a token, with nothing wrong so far.
func (dec *Decoder) inStep() bool { return dec.err == nil && dec.dialect.relay == nil }

// noteToken follows usualToken.
func (dec *Decoder) noteToken(int) { dec.dialect.peeked = false }

// peek returns the index from pos of the next token, if the grammar allows one there.
func (dec *Decoder) peek() (i int, ok bool) {
	if dec.dialect.relay != nil {
		return 0, false
	}
	if i, ok = dec.skipSpace(0); !ok {
		return i, false
	}
	c := dec.in.Buf[dec.pos+i]
	if c == dec.place.closer() && c != 0 {
		return i, true
	}
	if delimiter := dec.place.delimiter(); delimiter != 0 {
		if c != delimiter {
			return i, false
		}
		if i, ok = dec.skipSpace(i + 1); !ok {
			return i, false
		}
		c = dec.in.Buf[dec.pos+i]
	}
	return i, c == '"' || !dec.place.wantsName() && c != ']' && c != '}' && c != ',' && c != ':'
}

// ended reports whether peek, which returned i, failed at the clean end of the stream.
func (dec *Decoder) ended(i int) bool {
	return dec.dialect.relay == nil && dec.place == atTop && dec.pos+i == len(dec.in.Buf) && dec.in.Err == io.EOF
}

func (dec *Decoder) decode(v any) error {
	start, ok := dec.peek()
	if ok {
		maxDepth := scan.MaxDepth - len(dec.open)
		if ok, err := dec.decodeInOnePass(v, start, start, maxDepth); ok {
			dec.dialect.peeked = false
			return err
		}
		end, status := dec.scanValue(start, maxDepth)
		if status == scan.Done {
			dec.dialect.peeked = false
			dec.place = dec.place.next()
			return dec.decodeValid(v, dec.take(start, end))
		}
		dec.err = dec.commonError(start, status)
		if dec.err != nil {
			dec.dialect.relayDue = true
			return dec.err
		}
	} else if dec.ended(start) {
		dec.err = io.EOF
		return io.EOF
	}
	var value RawMessage
	if err := dec.relayed().Decode(&value); err != nil {
		return dec.locate(err)
	}
	return dec.decodeValid(v, value)
}

// commonError returns the error for the top-level value at index start from pos, or nil if the relay has to find it.
func (dec *Decoder) commonError(start int, status scan.Status) error {
	if dec.place != atTop {
		return nil
	}
	if status == scan.More && dec.in.Err == io.EOF && wire.IsOpener(dec.in.Buf[dec.pos+start]) && dec.in.Buf[len(dec.in.Buf)-1] < utf8.RuneSelf {
		if fault, _ := scan.Find(dec.in.Buf[dec.pos+start:], 0, scan.MaxDepth); decode.SyntaxError(dec.in.Buf[dec.pos+start:], fault, 0) != nil {
			return io.ErrUnexpectedEOF
		}
	} else if status == scan.Bad {
		return dec.commonSyntaxError(start, dec.in.Base+int64(dec.pos+start))
	}
	return nil
}

// catchUp starts a relay that is due.
func (dec *Decoder) catchUp() {
	if dec.dialect.relayDue {
		dec.dialect.relayDue, dec.err = false, nil
		_ = dec.locate(dec.relayed().Decode(new(RawMessage))) // it has been returned already
	}
}

func (dec *Decoder) token() (Token, error) {
	if dec.err != nil {
		return nil, dec.err
	}
	start, ok := dec.peek()
	if !ok && dec.ended(start) {
		return nil, io.EOF
	}
	if ok {
		if token, ok := dec.usualToken(); ok { // it may have been out of the buffer before
			return token, nil
		}
		switch c := dec.in.Buf[dec.pos+start]; c {
		case '[', '{', ']', '}':
			if c == dec.place.closer() || len(dec.open) < scan.MaxDepth {
				dec.dialect.peeked = false
				return dec.bracket(c, start), nil
			}
		default:
			if end, status := dec.scanValue(start, 0); status == scan.Done {
				dec.dialect.peeked = false
				dec.place = dec.place.next()
				text := dec.take(start, end)
				if token, ok := dec.scalar(text); ok {
					return token, nil
				}
				return nil, rangeError(text, dec.offset())
			}
		}
	}
	token, err := dec.relayed().Token()
	return token, dec.locate(err)
}

func (dec *Decoder) more() bool {
	dec.catchUp()
	i, ok := dec.peek()
	if !ok && dec.err == nil && !dec.ended(i) {
		return dec.relayed().More()
	}
	dec.dialect.peeked = true
	if !ok {
		dec.err = io.EOF
		return false
	}
	c := dec.in.Buf[dec.pos+i]
	return c != ']' && c != '}'
}

func (dec *Decoder) unread() []byte {
	if dec.dialect.relay == nil {
		return dec.in.Buf[dec.pos:]
	}
	var held bytes.Buffer
	_, _ = held.ReadFrom(dec.dialect.relay.std.Buffered()) // it reads from memory
	return append(held.Bytes(), dec.dialect.relay.source.text...)
}

func (dec *Decoder) offset() int64 {
	if dec.dialect.relay != nil {
		return dec.dialect.relay.std.InputOffset() + dec.dialect.relay.shift
	}
	offset := dec.in.Base + int64(dec.pos)
	if rest := bytes.TrimLeft(dec.unread(), space); dec.dialect.peeked && len(rest) > 0 {
		offset += int64(len(dec.unread()) - len(rest))
	}
	return offset
}

// relayed returns the relay, which it starts if need be.
func (dec *Decoder) relayed() *std.Decoder {
	if dec.dialect.relay == nil {
		var intro []byte
		tokens := 0
		for _, outer := range dec.open {
			switch outer {
			case afterElement:
				intro, tokens = append(intro, '['), tokens+1
			case afterMember:
				intro, tokens = append(intro, `{"":`...), tokens+2
			}
		}
		last, n := dec.place.intro()
		intro, tokens = append(intro, last...), tokens+n
		r := &relay{shift: dec.in.Base + int64(dec.pos-len(intro))}
		r.source = relaySource{append(intro, dec.unread()...), dec.in.Err, dec.in.Source}
		r.std = std.NewDecoder(&r.source)
		dec.in.Release(len(dec.in.Buf))
		dec.dialect.relay, dec.pos = r, 0
		for range tokens {
			_, _ = dec.dialect.relay.std.Token() // the intro is valid
		}
		if dec.dialect.peeked {
			dec.dialect.relay.std.More()
		}
	}
	if dec.settings&useNumber != 0 {
		dec.dialect.relay.std.UseNumber()
	}
	return dec.dialect.relay.std
}

// relaySource gives what the Decoder has read, then its read error, then the rest of the stream.
type relaySource struct {
	text []byte
	err  error
	rest io.Reader
}

func (s *relaySource) Read(p []byte) (n int, err error) {
	if len(s.text) > 0 {
		n = copy(p, s.text)
		s.text = s.text[n:]
		return n, nil
	}
	err, s.err = s.err, nil
	if err != nil {
		return 0, err
	}
	return s.rest.Read(p)
}

// locate corrects the offset in an error of the relay, once.
func (dec *Decoder) locate(err error) error {
	switch e := err.(type) {
	case *SyntaxError:
		if err != dec.dialect.relay.shifted {
			e.Offset, dec.dialect.relay.shifted = e.Offset+dec.dialect.relay.shift, err
		}
	case *UnmarshalTypeError:
		e.Offset += dec.dialect.relay.shift
	}
	return err
}
