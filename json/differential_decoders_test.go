package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/internal/testkit/difftest"
	"github.com/jink-json/jink/json"
)

func TestDecoderAgreesAfterAPanic(t *testing.T) {
	difftest.Run(t, 600, func(c *difftest.Case) { checkConnections(c, 1) })
}

func TestInterleavedDecodersAgree(t *testing.T) {
	difftest.Run(t, 400, func(c *difftest.Case) { checkConnections(c, 2+c.IntN(3)) })
}

// messageType has a value of a random type between two lists whose methods may panic.
func messageType(value reflect.Type) reflect.Type {
	text := reflect.TypeFor[string]()
	return reflect.StructOf([]reflect.StructField{
		{Name: "From", Type: text},
		{Name: "Early", Type: reflect.TypeFor[[]difftest.PtrJSON]()},
		{Name: "Body", Type: text},
		{Name: "Value", Type: value},
		{Name: "Late", Type: reflect.TypeFor[[]map[string]*difftest.PtrText]()},
	})
}

// A connection is a stream of messages, each of which says where it comes from.
type connection struct {
	text     []byte
	messages int
	open     func() io.Reader
	reader   string
}

func newConnection(c *difftest.Case, sender byte, hasValues, hasPanics bool) connection {
	argument := func() string {
		if hasPanics && c.OneIn(6) {
			return "!panic"
		}
		return "fine"
	}
	conn := connection{messages: 1 + c.IntN(4)}
	for i := range conn.messages {
		value := []byte("null")
		if hasValues {
			value = c.ValidInput()
		}
		// The bodies reach several sizes of buffer.
		body := bytes.Repeat([]byte{sender}, c.IntN(testkit.Pick(c.Rand, 10, 10, 10, 600, 600, 5000, 5000, 100_000)))
		conn.text = fmt.Appendf(conn.text, `{"From":"%c%d","Early":[1,%q],"Body":"%s","Value":%s,"Late":[{},{"k":%q}]}%s`,
			sender, i, argument(), body, value, argument(), testkit.Pick(c.Rand, "\n", "", " \r\n"))
	}
	conn.open, conn.reader = c.Reader(conn.text)
	if len(conn.text) > 5000 { // tiny reads of so much would take long
		sizes := []int{100 + c.IntN(testkit.Pick(c.Rand, 1000, 200_000))}
		conn.open, conn.reader = func() io.Reader { return testkit.Chunked(conn.text, sizes...) }, fmt.Sprint("reads of ", sizes)
	}
	return conn
}

// otherCalls borrows and fills buffers of each size up to the given one, as the rest of a program would.
func otherCalls(size int) {
	for ; size > 0; size /= 2 {
		text, _ := json.Marshal([]string{strings.Repeat("!", size)})
		_ = json.Unmarshal(text, new(any))
		_ = json.NewDecoder(bytes.NewReader(text)).Decode(new(any))
	}
}

// A busyReader has other calls run while it is first waited for, and then at longer and longer intervals.
type busyReader struct {
	io.Reader
	reads int
}

func (r *busyReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.reads++
	if r.reads&(r.reads-1) == 0 {
		otherCalls(min(cap(p), 4096))
	}
	return n, err
}

// decodeAndRecover turns the panic of a user method into an error.
func decodeAndRecover(dec decoder, v any) (err error) {
	defer func() {
		if p := recover(); p == difftest.UserPanic {
			err = fmt.Errorf("recovered from %q", p)
		} else if p != nil {
			panic(p)
		}
	}()
	return dec.Decode(v)
}

// checkConnections has one Decoder for each connection take turns, with other calls between them.
func checkConnections(c *difftest.Case, count int) {
	hasValues, hasPanics := c.OneIn(2), !c.OneIn(3)
	var connections []connection
	var turns []int
	var input []byte
	call := "Decoders on"
	for i := range count {
		conn := newConnection(c, 'a'+byte(i), hasValues, hasPanics)
		connections, input = append(connections, conn), append(input, conn.text...)
		call += fmt.Sprintf(" %s (%d bytes),", conn.reader, len(conn.text))
		for range conn.messages - c.IntN(2) { // some are dropped before their end
			turns = append(turns, i)
		}
	}
	c.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	message, asksMore := messageType(c.Type), c.OneIn(2)
	target := func() any { return reflect.New(message).Interface() }

	call += fmt.Sprintf(" in the order %v, with More: %t", turns, asksMore)
	c.Compare(difftest.Trial{Call: call, Input: input, Subject: target, Traits: difftest.FromReader, Run: func(side difftest.Side, o *difftest.Outcome) {
		readers, decoders := make([]io.Reader, count), make([]decoder, count)
		for i, conn := range connections {
			readers[i] = conn.open()
			r := difftest.Of[io.Reader](side, readers[i], &busyReader{Reader: readers[i]})
			decoders[i] = difftest.Of[decoder](side, std.NewDecoder(r), json.NewDecoder(r))
		}
		var targets []any
		for turn, i := range turns {
			name, dec, v := fmt.Sprint("turn ", turn), decoders[i], target()
			targets = append(targets, v)
			o.Error(name, decodeAndRecover(dec, v))
			if side == difftest.Jink {
				otherCalls(2 * len(connections[i].text))
			}
			o.Fact(name+" InputOffset", dec.InputOffset())
			if asksMore {
				o.Fact(name+" More", dec.More())
			}
		}
		// Dumped last, so that a result that aliases a buffer shows.
		for turn, v := range targets {
			o.Fact(fmt.Sprint("target of turn ", turn), difftest.Dump(v))
		}
		for i, dec := range decoders {
			rest, _ := io.ReadAll(io.MultiReader(dec.Buffered(), readers[i]))
			o.Fact(fmt.Sprint("the rest of connection ", i), string(rest))
		}
	}})
}
