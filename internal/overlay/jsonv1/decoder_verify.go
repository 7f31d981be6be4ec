package jsonv1

import (
	"bytes"
	std "encoding/json"
	"errors"
	"io"
	"reflect"

	"github.com/jink-json/jink/internal/overlay/verify"
	"github.com/jink-json/jink/json"
)

// A decoderVerifier runs a standard decoder under JINK_MODE=verify.
//
// A Decode is repeated on the text of its value. A token means something only after
// those before it, so for Token and More the choice is made for the whole stream: a
// decoder of jink's follows the standard one through the same text, call by call.
type decoderVerifier struct {
	standard                  *std.Decoder
	usesNumber, rejectUnknown bool

	source  io.Reader
	readErr error        // from the last read of source
	unused  bytes.Buffer // what standard has read but not used
	offset  int64        // where unused starts in the stream

	chosen     bool          // this stream's tokens are due
	follower   *json.Decoder // nil unless chosen, and once it is out of step
	unfollowed bytes.Buffer  // what follower has yet to read
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func newDecoderVerifier(source io.Reader) *decoderVerifier {
	d := &decoderVerifier{source: source, chosen: verify.Sampled()}
	d.standard = std.NewDecoder(readerFunc(d.readForStandard))
	if d.chosen {
		d.follower = json.NewDecoder(readerFunc(d.readForFollower))
	}
	return d
}

func (d *decoderVerifier) readForStandard(p []byte) (n int, err error) {
	n, d.readErr = d.source.Read(p)
	d.unused.Write(p[:n])
	if d.follower != nil {
		d.unfollowed.Write(p[:n])
	}
	if d.readErr != nil && d.readErr != io.EOF {
		d.stopFollowing() // the call that such an error ends depends on the size of each read
	}
	return n, d.readErr
}

var errReadsFurther = errors.New("jink waits for text that the standard decoder did not need")

func (d *decoderVerifier) readForFollower(p []byte) (int, error) {
	if d.unfollowed.Len() == 0 && d.readErr == nil {
		return 0, errReadsFurther
	}
	return d.unfollowed.Read(p)
}

func (d *decoderVerifier) stopFollowing() { d.follower, d.unfollowed = nil, bytes.Buffer{} }

// takeUsed returns the text that the last call has used. It is valid until the next read.
func (d *decoderVerifier) takeUsed() []byte {
	used := d.unused.Next(int(max(d.standard.InputOffset()-d.offset, 0)))
	d.offset += int64(len(used))
	return used
}

func (d *decoderVerifier) useNumber() {
	d.usesNumber = true
	d.standard.UseNumber()
	if d.follower != nil {
		d.follower.UseNumber()
	}
}

func (d *decoderVerifier) disallowUnknownFields() {
	d.rejectUnknown = true
	d.standard.DisallowUnknownFields()
}

func (d *decoderVerifier) more() bool {
	more := d.standard.More()
	d.follow("Decoder.More", more, nil, func() (any, error) { return d.follower.More(), nil })
	return more
}

func (d *decoderVerifier) token() (std.Token, error) {
	token, err := d.standard.Token()
	d.takeUsed()
	d.follow("Decoder.Token", token, err, func() (any, error) { return d.follower.Token() })
	return token, err
}

// follow compares what the standard decoder has returned with the follower's next step.
func (d *decoderVerifier) follow(call string, want any, wantErr error, step func() (any, error)) {
	about := reflect.TypeFor[*std.Decoder]()
	switch {
	case !d.chosen:
	case d.follower == nil:
		verify.Skip(call, about, "the stream has had an error or a difference")
	case !verify.Result(call, about, want, wantErr, step):
		d.stopFollowing()
	}
}

func (d *decoderVerifier) decode(v any) (err error) {
	var text []byte
	answer := func() {
		err = d.standard.Decode(v)
		text = verify.TrimDelimiter(d.takeUsed())
		if len(text) == 0 { // the decoder stays before a value that it cannot read
			text = verify.TrimDelimiter(d.unused.Bytes())
		}
	}
	if verify.Due() {
		verify.Decode("Decoder.Decode", v, answer,
			func(v any) error { return d.repeatOnStandard(text, v) },
			func(v any) error { return d.repeatOnJink(text, v) })
	} else {
		answer()
	}
	if d.follower != nil && !verify.Succeeds(func() error { return d.follower.Decode(new(std.RawMessage)) }) {
		d.stopFollowing()
	}
	return err
}

func (d *decoderVerifier) repeatOnStandard(text []byte, v any) error {
	other := std.NewDecoder(bytes.NewReader(text))
	if d.usesNumber {
		other.UseNumber()
	}
	if d.rejectUnknown {
		other.DisallowUnknownFields()
	}
	return other.Decode(v)
}

func (d *decoderVerifier) repeatOnJink(text []byte, v any) error {
	other := json.NewDecoder(bytes.NewReader(text))
	if d.usesNumber {
		other.UseNumber()
	}
	if d.rejectUnknown {
		other.DisallowUnknownFields()
	}
	return other.Decode(v)
}
