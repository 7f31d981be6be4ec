package web_test

import (
	stdjson "encoding/json"
	"strings"
	"testing"

	"github.com/jink-json/jink/web"
)

// validated lists the values whose Validate has run.
var validated []string

// word refuses "bad".
type word string

func (w word) Validate() error {
	validated = append(validated, string(w))
	if w == "bad" {
		return web.Invalid("is bad")
	}
	return nil
}

type phrase struct {
	Title word
	Words []word `json:"words"`
	Next  *phrase
	ByID  map[int]word `json:"by_id"`
}

func (p *phrase) Validate() error {
	validated = append(validated, "("+string(p.Title)+")")
	if p.Title == "short" {
		return web.InvalidAt("/Title", "is short")
	}
	return nil
}

// trace is outcome, followed by the calls of Validate.
func trace[T any](body string) string {
	validated = nil
	return outcome[T](body) + ": " + strings.Join(validated, " ")
}

func TestValidateRunsOnceInnerValuesFirst(t *testing.T) {
	expect(t, trace[[]phrase](`[{"title":"a","words":["b","c"],"next":{"title":"d"},"by_id":{"9":"e","1":"f"}},{"next":null}]`),
		"ok: a b c d (d) e f (a) ()")
	expect(t, trace[map[word][1]phrase](`{"a/b":[{"words":["bad"],"TITLE":"short","by_id":{"07":"bad"}}],"bad":[{}]}`),
		"422 | /a~1b/0/words/0@1:19 is bad | /a~1b/0/by_id/07@1:56 is bad | /a~1b/0/TITLE@1:34 is short | /bad@1:71 is bad: a/b bad short bad (short) bad ()")
	expect(t, trace[phrase](`{"title":"","words":[1]}`), "422 | /words/0@1:22 expected a string: ")
	expect(t, trace[phrase](`{"title":""}`), "ok:  ()")
}

type tidy struct{ Text string }

func (t *tidy) Validate() error {
	t.Text = strings.TrimSpace(t.Text)
	return nil
}

func TestValidateMayChangeAMapsValue(t *testing.T) {
	if got, err := web.BindBytes[map[string]tidy]([]byte(`{"a":{"Text":" b "}}`)); got["a"].Text != "b" {
		t.Errorf("got %+v, %v", got, err)
	}
}

type (
	Left  struct{ L word }
	Right struct{ R word }
	// overriding has a Validate besides that of its embedded field.
	overriding[T any] struct{ *Left }
)

func (l Left) Validate() error        { return word("left").Validate() }
func (r *Right) Validate() error      { return word("right").Validate() }
func (overriding[T]) Validate() error { return word("own").Validate() }

func TestValidateOfEmbeddedFields(t *testing.T) {
	type promoted struct{ *Left }
	type deeper struct{ promoted }
	type both struct {
		Left
		Right
	}
	type named struct {
		Right `json:"right"`
	}
	expect(t, trace[promoted](`{"L":"a"}`), "ok: a left")
	expect(t, trace[promoted](`{}`), "ok: ")
	expect(t, trace[deeper](`{"L":"a"}`), "ok: a left")
	expect(t, trace[both](`{}`), "ok: left right")
	expect(t, trace[named](`{"right":{}}`), "ok: right")
	expect(t, trace[overriding[int]](`{}`), "ok: own")
}

// These three decode themselves: by BindBytes, by encoding/json, and into an interface.
type (
	rebound struct {
		Word word
		Kids []rebound
	}
	defaulted struct {
		Word   word
		Kids   []*defaulted
		Parent *defaulted
	}
	union struct{ Choice any }
)

func (r *rebound) UnmarshalJSON(text []byte) error {
	type plain rebound
	v, err := web.BindBytes[plain](text)
	*r = rebound(v)
	return err
}

func (r rebound) Validate() error { return ("(" + r.Word + ")").Validate() }

func (d *defaulted) UnmarshalJSON(text []byte) error {
	type plain defaulted
	d.Word = "default"
	err := stdjson.Unmarshal(text, (*plain)(d))
	for _, kid := range d.Kids {
		kid.Parent = d
	}
	return err
}

func (u *union) UnmarshalJSON(text []byte) error {
	u.Choice = new(word)
	return stdjson.Unmarshal(text, u.Choice)
}

func TestValidateInsideDecodingMethods(t *testing.T) {
	expect(t, trace[[]defaulted](`[{"word":"a","kids":[{"word":"bad"},{}]}]`), "422 | /0/kids/0/word@1:30 is bad: a bad default")
	expect(t, trace[[]union](`["a","bad"]`), "422 | /1@1:6 is bad: a bad")
	expect(t, trace[[]optional[word]](`["a",null,"bad"]`), "422 | /2@1:11 is bad: a bad")
	expect(t, outcome[rebound](`{"kids":[{"kids":[{"word":"bad"}]}]}`), "422 | /kids/0/kids/0/word@1:27 is bad")
	skipUnlessTextIsLent(t)
	expect(t, trace[rebound](`{"word":"a","kids":[{"word":"b","kids":[{"word":"c"}]}]}`), "ok: c b (c) a (b) (a)")
}

func TestValidateOfWhatTheCallerPutInAnInterface(t *testing.T) {
	target := struct{ Data any }{new(word)}
	expect(t, web.GinBinding(nil).BindBody([]byte(`{"data":"bad"}`), &target).Error(), `is bad at "/data" (line 1, column 9)`)
}

func TestValidateOfATargetWithACycle(t *testing.T) {
	type team struct {
		Members map[string]*team
		Name    word
	}
	target := &team{Name: "bad"}
	target.Members = map[string]*team{"self": target}
	validated = nil
	if err := web.GinBinding(nil).BindBody([]byte(`{"members":{"new":{"name":"a"}}}`), target); err != nil || len(validated) != 1 {
		t.Errorf("got %v after validating %q", err, validated)
	}
}
