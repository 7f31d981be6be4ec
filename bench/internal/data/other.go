package data

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// These sources show whether a gain on the six documents holds elsewhere.
// Each changes one thing about ordinary data and has 100 to 400 KB.
var (
	// Members differ in which members the objects have, and in what order.
	Members = []Source{
		rearranged("ShuffledKeys", shuffle),
		rearranged("MissingKeys", dropHalf),
		rearranged("UnknownMembers", addUnknown),
	}
	// Layouts are the same kind of value with and without white space.
	Layouts = []Source{
		written[[]Event]("Indented", 1, func(r *Rand) ([]byte, error) {
			return json.MarshalIndent(List(r, events, NewEvent), "", "\t")
		}),
		Generated("Minified", 1, func(r *Rand) []Event { return List(r, events, NewEvent) }),
	}
	// Strings are mostly text that is hard to copy.
	Strings = []Source{
		Generated("EscapeHeavy", 1, posts((*Rand).Escaped)),
		Generated("NonLatin", 1, posts((*Rand).NonLatin)),
	}
	// Types are Go types with code paths of their own.
	Types = []Source{
		Generated("Times", 1, func(r *Rand) []span { return List(r, 1500, newSpan) }),
		Generated("ByteSlices", 1, func(r *Rand) []attachment { return List(r, 200, newAttachment) }),
		Generated("MapOfStructs", 1, newDirectory),
		Generated("StringMaps", 1, func(r *Rand) []map[string]string { return List(r, 500, newLabels) }),
		Generated("Marshalers", 1, func(r *Rand) []charge { return List(r, 2000, newCharge) }),
	}
)

const events = 500

// Event is a line of an access log.
type Event struct {
	RequestID string   `json:"request_id"`
	Method    string   `json:"method"`
	Path      string   `json:"path"`
	Status    int      `json:"status"`
	Bytes     int64    `json:"bytes"`
	Seconds   float64  `json:"seconds"`
	Cached    bool     `json:"cached"`
	Agent     string   `json:"user_agent"`
	Tags      []string `json:"tags"`
	User      User     `json:"user"`
}

// NewEvent draws an event.
func NewEvent(r *Rand) Event {
	return Event{
		RequestID: fmt.Sprintf("%016x", r.Uint64()),
		Method:    r.Pick("GET", "GET", "POST", "PUT", "DELETE"),
		Path:      "/" + r.Word() + "/" + r.Word(),
		Status:    r.Between(200, 504),
		Bytes:     r.Int64N(1e6),
		Seconds:   float64(r.IntN(1e6)) / 1e6,
		Cached:    r.Bool(),
		Agent:     r.Words(r.Between(3, 9)),
		Tags:      List(r, r.Between(1, 4), (*Rand).Word),
		User:      newUser(r),
	}
}

// rearranged is a source of events, each with its members passed through change.
func rearranged(name string, change func(r *Rand, members []string) []string) Source {
	return written[[]Event](name, 1, func(r *Rand) ([]byte, error) {
		objects := make([]string, events)
		for i := range objects {
			text, err := json.Marshal(NewEvent(r))
			if err != nil {
				return nil, err
			}
			var values map[string]json.RawMessage
			if err := json.Unmarshal(text, &values); err != nil {
				return nil, err
			}
			var members []string
			for name, value := range values {
				members = append(members, `"`+name+`":`+string(value))
			}
			whole := string(text)
			slices.SortFunc(members, func(a, b string) int { return strings.Index(whole, a) - strings.Index(whole, b) })
			objects[i] = "{" + strings.Join(change(r, members), ",") + "}"
		}
		return []byte("[" + strings.Join(objects, ",") + "]"), nil
	})
}

func shuffle(r *Rand, members []string) []string {
	r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return members
}

func dropHalf(r *Rand, members []string) []string {
	return slices.DeleteFunc(members, func(string) bool { return r.Bool() })
}

// addUnknown puts one or two members that Event lacks before each of its own.
func addUnknown(r *Rand, members []string) []string {
	var all []string
	for _, member := range members {
		for range r.Between(1, 2) {
			value := r.Pick(
				strconv.Itoa(r.IntN(1e6)), "null", strconv.Quote(r.Words(3)),
				fmt.Sprintf(`{"kind":%q,"at":[%v,%v]}`, r.Word(), r.Price(), r.Price()),
			)
			all = append(all, fmt.Sprintf(`"extra_%d":%s`, len(all), value))
		}
		all = append(all, member)
	}
	return all
}

type post struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
	Body  string `json:"body"`
}

func posts(text func(r *Rand, words int) string) func(*Rand) []post {
	return func(r *Rand) []post {
		return List(r, 400, func(r *Rand) post {
			return post{r.IntN(1e6), text(r, r.Between(1, 5)), text(r, r.Between(5, 80))}
		})
	}
}

type span struct {
	Name  string    `json:"name"`
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

func newSpan(r *Rand) span { return span{r.Word(), r.Time(), r.Time()} }

type attachment struct {
	Name    string `json:"name"`
	Digest  []byte `json:"digest"`
	Content []byte `json:"content"`
}

func newAttachment(r *Rand) attachment {
	octet := func(r *Rand) byte { return byte(r.Uint32()) }
	return attachment{r.Word(), List(r, 32, octet), List(r, r.Between(16, 2000), octet)}
}

func newDirectory(r *Rand) map[string]User {
	users := map[string]User{}
	for range 1000 {
		users[r.Word()+"."+r.Word()] = newUser(r)
	}
	return users
}

// newLabels returns a map whose keys no other is likely to have.
func newLabels(r *Rand) map[string]string {
	labels := map[string]string{}
	for range r.Between(1, 24) {
		labels[r.Pick("", "app/", "example.org/")+r.Word()] = r.Word()
	}
	return labels
}

// charge has one field with JSON methods and one with text methods.
type charge struct {
	Amount  cents   `json:"amount"`
	Account account `json:"account"`
	Memo    string  `json:"memo"`
}

func newCharge(r *Rand) charge {
	return charge{cents(r.IntN(1e7)), account{r.Uint64()}, r.Words(2)}
}

type cents int64

func (c cents) MarshalJSON() ([]byte, error) {
	text := strconv.AppendInt(append(make([]byte, 0, 32), `{"cents":`...), int64(c), 10)
	return append(text, '}'), nil
}

func (c *cents) UnmarshalJSON(text []byte) error {
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimPrefix(string(text), `{"cents":`), "}"), 10, 64)
	*c = cents(n)
	return err
}

type account struct{ number uint64 }

func (a account) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, a.number, 16), nil }

func (a *account) UnmarshalText(text []byte) (err error) {
	a.number, err = strconv.ParseUint(string(text), 16, 64)
	return err
}

// Phrases is a list of strings to be quoted.
type Phrases struct {
	Name     string
	Generate func(*Rand) string
}

// Quotable are the kinds of string on which quoting is timed.
var Quotable = []Phrases{
	{"Short", func(r *Rand) string { return r.Words(r.Between(1, 3)) }},
	{"Long", func(r *Rand) string { return r.Words(r.Between(50, 200)) }},
	{"EscapeHeavy", func(r *Rand) string { return r.Escaped(r.Between(5, 80)) }},
	{"NonLatin", func(r *Rand) string { return r.NonLatin(r.Between(5, 80)) }},
}
