package stream

import (
	"fmt"
	"io"
	"strconv"

	"github.com/jink-json/jink/internal/nameset"
	"github.com/jink-json/jink/internal/scan"
	"github.com/jink-json/jink/internal/wire"
	"github.com/jink-json/jink/jsonptr"
)

// A walker follows a pointer through one document. It parses the containers on
// the way itself, and leaves every other value to the scanner.
type walker struct {
	*source
	tokens []string
	emit   emitFunc
	name   []byte // scratch
	found  bool   // the array has been reached
	other  bool   // the pointer names a value of another kind
}

func (s *source) splitElements(pointer string, emit emitFunc) error {
	tokens, err := jsonptr.Split(pointer)
	if err != nil {
		return err
	}
	w := &walker{source: s, tokens: tokens, emit: emit}
	s.lookBack = errorReach
	if s.at.Offset > 0 {
		return w.resume()
	}
	if _, err := s.skipMark(); err != nil {
		return err
	}
	if _, err := w.expect(beforeDocument); err != nil {
		return err
	}
	if err := w.value(0); err != nil {
		return err
	}
	switch _, err := s.peek(); {
	case err == nil:
		return s.unexpected(afterDocument)
	case err != io.EOF:
		return err
	case w.other:
		return fmt.Errorf("stream: %w at %q: the value there is of another kind", ErrNoArray, pointer)
	case !w.found:
		return fmt.Errorf("stream: %w at %q: there is no such value", ErrNoArray, pointer)
	}
	return nil
}

// resume goes on from just before or just after an element.
func (w *walker) resume() error {
	c, err := w.expect(afterElement)
	if err != nil {
		return err
	}
	if c != ',' && c != ']' {
		w.state = beforeElement
		if err := w.element(len(w.tokens)); err != nil {
			return err
		}
	}
	return w.rest(']', func() error { return w.element(len(w.tokens)) })
}

// expect is peek where the input may not end. It notes the state for faults in what follows.
func (w *walker) expect(state string) (byte, error) {
	w.state = state
	c, err := w.peek()
	if err == io.EOF {
		err = w.unexpected(state)
	}
	return c, err
}

// value consumes the value that the first depth tokens name. Its first byte is next.
func (w *walker) value(depth int) error {
	c := w.unread()[0]
	last := depth == len(w.tokens)
	w.other = last && c != '['
	switch {
	case w.other || !wire.IsOpener(c) || depth == scan.MaxDepth:
		return w.skip(depth)
	case last:
		w.found = true
		return w.container(']', func() error { return w.element(depth) })
	case c == '{':
		return w.object(depth)
	}
	index := int64(-1)
	return w.container(']', func() error {
		index++
		if w.name = strconv.AppendInt(w.name[:0], index, 10); string(w.name) == w.tokens[depth] {
			return w.value(depth + 1)
		}
		return w.skip(depth + 1)
	})
}

// skip consumes a value that lies inside depth containers.
func (w *walker) skip(depth int) error {
	return w.nextValue(scan.MaxDepth-depth, unwanted)
}

// element emits the next element of an array that lies inside depth containers.
func (w *walker) element(depth int) error {
	if err := w.nextValue(max(scan.MaxDepth-depth-1, 0), w.maxRecord); err != nil {
		return err
	}
	// Input that ends right after a digit may have been cut inside the number.
	if text := w.frame.text; len(w.unread()) == 0 && len(text) > 0 && text[len(text)-1]-'0' < 10 {
		return w.unexpected(afterElement)
	}
	return w.emit(&w.frame)
}

// container consumes an array or object, calling item at the first byte of each item.
func (w *walker) container(closer byte, item func() error) error {
	state := beforeFirstElement
	if closer == '}' {
		state = beforeFirstName
	}
	w.advance(1)
	c, err := w.expect(state)
	if err == nil && c != closer {
		err = item()
	}
	if err != nil {
		return err
	}
	return w.rest(closer, item)
}

// rest consumes what follows an item of a container.
func (w *walker) rest(closer byte, item func() error) error {
	after, before := afterElement, beforeElement
	if closer == '}' {
		after, before = afterMember, beforeName
	}
	for {
		switch c, err := w.expect(after); {
		case err != nil:
			return err
		case c == closer:
			w.advance(1)
			return nil
		case c != ',':
			return w.unexpected(after)
		}
		w.advance(1)
		switch c, err := w.expect(before); {
		case err != nil:
			return err
		case c == closer:
			return w.unexpected(before)
		}
		if err := item(); err != nil {
			return err
		}
	}
}

func (w *walker) object(depth int) error {
	token := w.tokens[depth]
	limit := 6*len(token) + 2 // the longest way to spell it
	var seen *nameset.Set
	if w.mode == scan.Strict {
		limit, seen = w.nameRoom, new(nameset.Set)
		defer func() { w.nameRoom = limit }()
	}
	return w.container('}', func() error {
		if w.unread()[0] != '"' {
			return w.unexpected(w.state)
		}
		if err := w.nextValue(0, limit); err != nil {
			return err
		}
		if seen != nil {
			if w.nameRoom -= len(w.frame.text) + len(":"); w.frame.tooLarge || w.nameRoom < 0 {
				return w.tooManyNames(w.frame.start)
			}
		}
		match := false
		if f := &w.frame; !f.tooLarge {
			w.name, _, _ = wire.AppendUnquote(w.name[:0], f.text)
			match = string(w.name) == token
			if seen != nil && !seen.Add(w.name) || match && w.found {
				return faultError(f.start, scan.DuplicateName)
			}
		}
		switch c, err := w.expect(afterName); {
		case err != nil:
			return err
		case c != ':':
			return w.unexpected(afterName)
		}
		w.advance(1)
		if _, err := w.expect(afterColon); err != nil {
			return err
		}
		if match {
			return w.value(depth + 1)
		}
		return w.skip(depth + 1)
	})
}
