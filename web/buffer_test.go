package web_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/jink-json/jink/internal/testkit"
	"github.com/jink-json/jink/web"
)

// A spy remembers the last buffer that it was given, as a Read or Write that has timed out may.
type spy struct {
	http.ResponseWriter
	text   io.Reader
	err    error
	buffer []byte
}

func (s *spy) Read(p []byte) (int, error) {
	s.buffer = p
	if s.err != nil {
		return 0, s.err
	}
	return s.text.Read(p)
}

func (s *spy) Write(p []byte) (int, error) {
	s.buffer = p
	return len(p), s.err
}

func TestAWaitingCallHoldsLittle(t *testing.T) {
	large := `"` + strings.Repeat("x", 200_000) + `"`
	for range 10 {
		text, err := web.Read[string](post(strings.NewReader(large)))
		if err != nil || web.Write(httptest.NewRecorder(), 200, text) != nil {
			t.Fatal(err)
		}
		s := &spy{ResponseWriter: httptest.NewRecorder(), text: strings.NewReader("1")}
		r := post(s)
		r.ContentLength = web.DefaultMaxBytes
		if _, err := web.Read[int](r); err != nil || cap(s.buffer) > 4<<10 {
			t.Fatalf("Read waits in %d bytes: %v", cap(s.buffer), err)
		}
		if err := web.Write(s, 200, 1); err != nil || cap(s.buffer) > 4<<10 {
			t.Fatalf("Write waits in %d bytes: %v", cap(s.buffer), err)
		}
	}
}

type panicky string

func (*panicky) UnmarshalText([]byte) error { panic("boom") }

func TestABufferIsNotLentAgainAfterAFailure(t *testing.T) {
	for name, fail := range map[string]func(*spy){
		"Read":  func(s *spy) { _, _ = web.Read[int](post(s)) },
		"Write": func(s *spy) { _ = web.Write(s, 200, 1) },
		"panic": func(s *spy) {
			defer func() { _ = recover() }()
			s.err, s.text = nil, strings.NewReader(`"a"`)
			_, _ = web.Read[panicky](post(s))
		},
	} {
		s := &spy{ResponseWriter: httptest.NewRecorder(), err: testkit.ErrInjected}
		fail(s)
		held := s.buffer[:cap(s.buffer)]
		before := bytes.Clone(held)
		if _, err := web.Read[string](post(io.MultiReader(strings.NewReader(`"another call's text"`)))); err != nil || !bytes.Equal(held, before) {
			t.Errorf("%s: the buffer now has %.20q, %v", name, held, err)
		}
	}
}

func TestAServerErrorIsNotCached(t *testing.T) {
	w := httptest.NewRecorder()
	w.Header().Set("Cache-Control", "max-age=60")
	w.Header().Set("Vary", "Origin")
	w.Header()["ETag"] = []string{`"1"`}
	if err := web.Respond(w, 200, func() {}); err == nil || len(w.Header()) != 3 || w.Header().Get("Vary") == "" {
		t.Errorf("got %v, %v; want only Vary, Content-Type and Content-Length", w.Header(), err)
	}
}
