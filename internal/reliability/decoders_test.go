package reliability

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/jink-json/jink/internal/pool"
	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/json"
)

// These tests are about who holds a Decoder's buffer.

type streamDecoder interface {
	Decode(any) error
	Token() (std.Token, error)
	More() bool
	InputOffset() int64
}

type openDecoder func(io.Reader) streamDecoder

func openStd(r io.Reader) streamDecoder  { return std.NewDecoder(r) }
func openJink(r io.Reader) streamDecoder { return json.NewDecoder(r) }

// sameStory compares what a story tells with each library's Decoder.
func sameStory(t *testing.T, story func(open openDecoder) string) {
	t.Helper()
	if got, want := story(openJink), story(openStd); got != want {
		t.Errorf("got  %.300s\nwant %.300s", got, want)
	}
}

// A reaction runs when it is decoded.
type reaction struct{ run func(text []byte) }

func (r *reaction) UnmarshalJSON(text []byte) error {
	r.run(text)
	return nil
}

type letter struct {
	From, Body string
	Last       reaction
}

func letterText(from string, size int) string {
	return fmt.Sprintf(`{"From":%q,"Body":"%s","Last":0}`, from, strings.Repeat("x", size))
}

// nextSender decodes a letter whose last field runs react, which may panic.
func nextSender(dec streamDecoder, react func()) (from string) {
	defer func() {
		if recover() != nil {
			from = "panic"
		}
	}()
	l := letter{Last: reaction{func([]byte) { react() }}}
	if err := dec.Decode(&l); err != nil {
		return err.Error()
	}
	return l.From
}

func TestDecoderGoesOnAfterAPanic(t *testing.T) {
	for _, size := range []int{0, 600, 100_000} {
		for _, inList := range []bool{false, true} {
			sameStory(t, func(open openDecoder) string {
				text := letterText("first", size) + "\n" + letterText("second", 10)
				if inList {
					text = "[" + strings.Replace(text, "\n", ",", 1) + "]"
				}
				dec := open(strings.NewReader(text))
				if inList {
					_, _ = dec.Token()
				}
				story := nextSender(dec, func() { panic("a bug") })
				nextSender(open(strings.NewReader(letterText("stranger", size))), func() {})
				return fmt.Sprint(story, dec.InputOffset(), nextSender(dec, func() {}))
			})
		}
	}
}

func TestMethodSeesItsDecoderPastTheValue(t *testing.T) {
	text := "{\"a\":1}\n[1,2,3]\n\"text\"\n" + letterText("long", 10_000) + " {}"
	for _, inInterface := range []bool{false, true} {
		sameStory(t, func(open openDecoder) (story string) {
			dec := open(strings.NewReader(text))
			var target any = &reaction{func(value []byte) { story += fmt.Sprintln(len(value), dec.InputOffset()) }}
			if held := target; inInterface {
				target = &held
			}
			for dec.Decode(target) == nil {
			}
			return story
		})
	}
}

// The standard library garbles the value here. What matters is that the running call keeps its own text.
func TestMethodMayReadOnFromItsDecoder(t *testing.T) {
	dec := json.NewDecoder(io.MultiReader(strings.NewReader(`{"Last":0,"From":"first"}`), strings.NewReader(letterText("second", 5000))))
	var inner string
	if outer := nextSender(dec, func() { inner = nextSender(dec, func() {}) }); outer != "first" || inner != "second" {
		t.Errorf("the calls got %q and %q", outer, inner)
	}
}

// A lateReader gives its text, then fails but keeps the buffer, as one that gives up waiting for a goroutine does.
type lateReader struct {
	text   io.Reader
	panics bool
	kept   []byte
}

func (r *lateReader) Read(p []byte) (int, error) {
	if n, err := r.text.Read(p); err == nil {
		return n, nil
	}
	r.kept = p
	if r.panics {
		panic("a bug")
	}
	return 0, os.ErrDeadlineExceeded
}

func TestFailedReadKeepsItsBuffer(t *testing.T) {
	eachAPI(t, func(t *testing.T, a *api) {
		for _, size := range []int{0, 100, 1000, 20_000} {
			for _, panics := range []bool{false, true} {
				text := letterText("bob", size)
				late := &lateReader{text: strings.NewReader(text[:size]), panics: panics}
				func() {
					defer func() { _ = recover() }()
					_ = a.read(late, new(any))
				}()
				clear(late.kept)
				var got struct{ From string }
				must(t, a.read(struct{ io.Reader }{strings.NewReader(text)}, &got))
				if got.From != "bob" || bytes.Count(late.kept, []byte{0}) != len(late.kept) {
					t.Errorf("after %d bytes, the failed reader's buffer has served another call", size)
				}
			}
		}
	})
}

// A stalledReader gives its text and then waits until end is closed.
type stalledReader struct {
	text         io.Reader
	stalled, end chan struct{}
}

func (r stalledReader) Read(p []byte) (int, error) {
	if n, err := r.text.Read(p); err == nil {
		return n, nil
	}
	select {
	case r.stalled <- struct{}{}:
		<-r.end
	case <-r.end:
	}
	return 0, io.ErrClosedPipe
}

func TestWaitingCallHoldsLittle(t *testing.T) {
	type row struct {
		Text    string
		Numbers []int
		Any     any
	}
	item := `{"Text":"` + strings.Repeat(`a\n`, 300) + `","Numbers":[1],"Any":{"a":[1,2,3,4,5,6,7,8,"9"]}}`
	busy := "[" + strings.Repeat(item+",", 30) + item + "]"
	eachAPI(t, func(t *testing.T, a *api) {
		for text, limit := range map[string]int64{"": 2 << 10, `[{"Text":"hel`: 10 << 10} {
			const calls = 200
			var running sync.WaitGroup
			stalled, end := make(chan struct{}), make(chan struct{})
			before := testkit.SettledHeap()
			for range calls {
				must(t, a.read(struct{ io.Reader }{strings.NewReader(busy)}, new([]row)))
				running.Go(func() { _ = a.read(stalledReader{strings.NewReader(text), stalled, end}, new([]row)) })
				<-stalled
			}
			if each := (testkit.SettledHeap() - before) / calls; each > limit {
				t.Errorf("each call that waits after %q holds %d bytes", text, each)
			}
			close(end)
			running.Wait()
		}
	})
}

func TestOpenDecoderHoldsOnlyItsOwnText(t *testing.T) {
	huge, feed := letterText("huge", 4<<20), letterText("usual", 100_000)+strings.Repeat("{}", 1000)
	before := testkit.SettledHeap()
	must(t, json.NewDecoder(strings.NewReader(huge)).Decode(new(struct{})))
	dec := json.NewDecoder(strings.NewReader(feed))
	must(t, dec.Decode(new(struct{})))
	if held := testkit.SettledHeap() - before; held > 3*int64(len(feed)) {
		t.Errorf("it holds %d bytes", held)
	}
	runtime.KeepAlive([]any{dec, huge})
}

// A long record makes the buffer large, and the white space at its end must not be read for each short one.
func TestTrailingSpaceIsLinear(t *testing.T) {
	testkit.CheckLinear(t, "Decode", 512<<10, func(n int) func() {
		text := letterText("long", n) + strings.Repeat(`{"From":"a"}`+"\n", n/25) + strings.Repeat("\n", n/2)
		return func() {
			for dec := json.NewDecoder(strings.NewReader(text)); dec.Decode(new(struct{ From string })) == nil; {
			}
		}
	})
}

func TestCopiedDecoderKeepsItsText(t *testing.T) {
	text := letterText("alice", 300)
	original := json.NewDecoder(strings.NewReader(strings.Repeat(text, 3)))
	nextSender(original, func() {})
	copied := *original
	for original.Decode(new(struct{})) == nil {
	}
	nextSender(json.NewDecoder(strings.NewReader(strings.Repeat(letterText("bobby", 300), 3))), func() {})
	if from := nextSender(&copied, func() {}); from == "bobby" {
		t.Error("the copy has read another stream")
	}
}

func TestDecoderBorrowsNothingAfterAPanic(t *testing.T) {
	text := strings.Repeat(letterText("alice", 100), 10) + letterText("alice", 5000)
	original := json.NewDecoder(io.MultiReader(strings.NewReader(text)))
	nextSender(original, func() { panic("a bug") })
	for range 4 {
		nextSender(original, func() {})
	}
	copied := *original
	for original.Decode(new(struct{})) == nil {
	}
	for size := 256; size <= 2048; size *= 2 {
		buf := pool.Get(size)
		clear(buf[:cap(buf)])
	}
	if text, _ := io.ReadAll(copied.Buffered()); len(text) == 0 || bytes.IndexByte(text, 0) >= 0 {
		t.Errorf("the copy's buffer has had another holder: %.50q", text)
	}
}

// A caller looks ahead by saving the Decoder and putting it back. What it reads then must not overwrite what it saw.
func TestTokensSurviveACopyOfTheirDecoder(t *testing.T) {
	for lead := range 8 {
		for text, want := range map[string]any{`"seen"`: "seen", `2.5`: 2.5, `0`: 0.0} {
			for _, next := range []string{`"other"`, `1.5`} {
				dec := json.NewDecoder(strings.NewReader("[" + strings.Repeat("1,", lead) + text + "," + next + `,"the end"]`))
				for range 1 + lead {
					must(t, second(dec.Token()))
				}
				saved := *dec
				seen, err := dec.Token()
				must(t, err)
				*dec = saved
				must(t, dec.Decode(new(any)))
				must(t, second(dec.Token()))
				if seen != want {
					t.Errorf("after %d numbers, the token %s has changed", lead, text)
				}
			}
		}
	}
}

func TestShortLivedDecoderAllocatesLittle(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector makes sync.Pool drop items")
	}
	decode := func(dec streamDecoder) { _ = dec.Decode(new(struct{ A int })) }
	for text, use := range map[string]func(streamDecoder){
		`"string"`:            func(dec streamDecoder) { _, _ = dec.Token(); dec.More() },
		`["list","string"]`:   func(dec streamDecoder) { _, _ = dec.Token() },
		`{"a":1} {"a":2}`:     decode,
		`{"a":1,}`:            decode,
		letterText("a", 2000): func(dec streamDecoder) { _, _ = dec.Token() },
	} {
		cost := func(open openDecoder) int64 {
			use(open(strings.NewReader(text)))
			return testkit.Allocated(func() {
				for range 500 {
					use(open(strings.NewReader(text)))
				}
			})
		}
		if got, want := cost(openJink), cost(openStd); got > want*6/5 {
			t.Errorf("%.20s: %d bytes, and %d with encoding/json", text, got, want)
		}
	}
}
