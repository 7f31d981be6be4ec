package estimate

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"math"
	"math/rand/v2"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

// profileOf returns a CPU profile with the given number of samples in each stack.
// A stack is its functions from the outside in, with " > " between them.
func profileOf(stacks map[string]int64) *profile.Profile {
	p := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}},
		Period:     1e7,
	}
	for stack, count := range stacks {
		s := &profile.Sample{Value: []int64{count, count * p.Period}}
		for _, name := range slices.Backward(strings.Split(stack, " > ")) {
			id := uint64(len(p.Function) + 1)
			f := &profile.Function{ID: id, Name: name}
			location := &profile.Location{ID: id, Line: []profile.Line{{Function: f}}}
			p.Function, p.Location, s.Location = append(p.Function, f), append(p.Location, location), append(s.Location, location)
		}
		p.Sample = append(p.Sample, s)
	}
	return p
}

func bytesOf(p *profile.Profile) []byte {
	var b bytes.Buffer
	_ = p.Write(&b) // a buffer does not fail
	return b.Bytes()
}

func estimateFor(t *testing.T, stacks map[string]int64) Estimate {
	t.Helper()
	p, err := parse(bytesOf(profileOf(stacks)))
	if err != nil {
		t.Fatal(err)
	}
	return estimateOf(p)
}

const (
	unmarshal26 = "main.load > encoding/json.Unmarshal > encoding/json.(*decodeState).object"
	unmarshal27 = "main.load > encoding/json.Unmarshal > encoding/json/v2.Unmarshal > encoding/json/v2.makeStructArshaler.func3"
	marshal26   = "main.save > encoding/json.Marshal > encoding/json.structEncoder.encode"
	withJink    = "main.load > encoding/json.Unmarshal > encoding/json.Jink_overlay_jsonv1_Unmarshal > encoding/json/v2.(*jink_codec_decode_decoder).run"
	forkDecode  = "main.list > sigs.k8s.io/json.UnmarshalStrict > sigs.k8s.io/json/internal/golang/encoding/json.(*decodeState).object"
	collector   = "runtime.gcBgMarkWorker > runtime.gcDrain"
)

func TestSamplesGoToTheInnermostJSONCode(t *testing.T) {
	call := func(k kind, d dialect) account { return account{owner: reached, kind: k, dialect: d} }
	building := account{owner: reached, kind: decoding, dialect: classic, part: values}
	nested := account{owner: reached, kind: decoding, dialect: classic, part: nestedWork}
	for text, want := range map[string]account{
		"main.main > net/http.(*conn).serve > runtime.mallocgc": {},

		unmarshal26 + " > reflect.Value.Field":                                          call(decoding, classic),
		unmarshal26 + " > time.(*Time).UnmarshalJSON > time.parseRFC3339[go.shape.a/b]": call(decoding, classic),
		unmarshal26 + " > reflect.New > runtime.mallocgc":                               building,
		unmarshal26 + " > reflect.Value.SetMapIndex > runtime.mapassign > aeshashbody":  building,
		unmarshal27 + " > encoding/json/jsontext.(*Decoder).ReadToken":                  call(decoding, v1OnV2),
		unmarshal26 + " > reflect.Value.Grow > runtime.growslice > runtime.mallocgc":    {owner: reached, part: scratch},
		forkDecode: call(decoding, fork),
		marshal26 + " > bytes.(*Buffer).Write > runtime.memmove":                                      call(encoding, classic),
		marshal26 + " > slices.SortFunc[...] > encoding/json.mapEncoder.encode.func1":                 call(encoding, classic),
		"main.f > encoding/json/v2.MarshalWrite > encoding/json/jsontext.(*Encoder).WriteValue":       call(encoding, v2),
		"encoding/json/v2.makeSliceArshaler.func3 > encoding/json/jsontext.(*decoderState).PeekKind":  call(decoding, v2),
		"main.f > encoding/json.(*Decoder).Token > encoding/json.(*Decoder).Decode":                   call(readingTokens, classic),
		"main.f > encoding/json.Valid > encoding/json.checkValid":                                     call(wholeText, classic),
		"main.f > encoding/json/jsontext.(*Decoder).SkipValue > encoding/json/jsontext.(*Decoder).Fn": call(wholeText, v2),
		"main.f > encoding/json/jsontext.(*Decoder).ReadToken":                                        {owner: inLibrary, library: singleTokens},

		unmarshal26 + " > main.(*ID).UnmarshalText > encoding/hex.Decode":          {owner: inMethods},
		marshal26 + " > main.Set[go.shape.string].IsZero":                          {owner: inMethods},
		marshal26 + " > main.T.MarshalJSON > " + unmarshal26:                       nested,
		"main.f > encoding/json.(*Decoder).Decode > net/http.(*body).Read":         {},
		"main.f > encoding/json.(*Encoder).Encode > compress/gzip.(*Writer).Write": {},

		"main.f > github.com/json-iterator/go.Unmarshal > github.com/modern-go/reflect2.TypeOf":      {owner: inLibrary, library: libraryOf("github.com/json-iterator/go", "")},
		"main.f > github.com/json-iterator/go.Unmarshal > main.(*T).UnmarshalJSON > " + unmarshal26:  nested,
		"github.com/aws/aws-sdk-go-v2/service/dynamodb.awsAwsjson10_deserializeDocumentAttributeMap": {owner: inLibrary, library: awsSDK},

		withJink: {owner: inJink},
		"main.f > github.com/jink-json/jink/json.Marshal":                                                             {owner: inJink},
		"main.f > encoding/json.Marshal > encoding/json.Jink_overlay_jsonv1_Marshal > encoding/json.Jink_std_Marshal": call(encoding, classic),
	} {
		p := profileOf(map[string]int64{text: 1})
		if got := stackOf(p.Sample[0], map[*profile.Function]*function{}).account(); got != want {
			t.Errorf("%s:\ngot  %+v\nwant %+v", text, got, want)
		}
	}
}

func TestCollectionGoesToThoseWhoAllocate(t *testing.T) {
	e := estimateFor(t, map[string]int64{
		unmarshal26: 100, unmarshal26 + " > runtime.mallocgc": 150,
		"main.work": 300, "main.work > runtime.mallocgc": 50,
		collector: 400,
	})
	if want := (Shares{Reached: 0.55, Other: 0.45}); e.Shares != want {
		t.Errorf("got %+v, want %+v", e.Shares, want)
	}
	if want := []Caller{{"main.load", "encoding/json.Unmarshal", 0.55}}; !slices.Equal(e.Callers, want) {
		t.Errorf("got %+v, want %+v", e.Callers, want)
	}
}

func TestGainFollowsTheShares(t *testing.T) {
	e := estimateFor(t, map[string]int64{marshal26: 600, "main.work": 400, collector + " > runtime.gcDrainMarkWorkerIdle": 500})
	want := 1 / (0.4 + 0.6/speedups[encoding].work[classic])
	if middle := math.Sqrt(e.Gain.Low * e.Gain.High); math.Abs(middle-want) > 0.01 {
		t.Errorf("the range %+v is not around %.2f", e.Gain, want)
	}
	e = estimateFor(t, map[string]int64{"main.work": 100})
	if e.Gain.Low > 1 || e.Gain.High < 1 || e.Gain.High > 1.05 || !strings.Contains(e.Summary, "no gain") {
		t.Errorf("without JSON: %+v, %s", e.Gain, e.Summary)
	}
}

func TestRangesAreNarrowAndSharesAddUp(t *testing.T) {
	stacks := []string{
		unmarshal26, unmarshal27, marshal26, forkDecode, collector, "main.work", "main.f > encoding/json.Valid",
		unmarshal27 + " > runtime.mallocgc", marshal26 + " > main.T.MarshalJSON", "main.f > github.com/goccy/go-json.Marshal",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		counts := map[string]int64{}
		for range 1 + random.IntN(4) {
			counts[stacks[random.IntN(len(stacks))]] = 100 + random.Int64N(1000)
		}
		e := estimateFor(t, counts)
		s := e.Shares
		sum := s.Reached + s.Jink + s.Methods + s.Libraries + s.Other
		if math.Abs(sum-1) > 0.003 || e.Gain.Low < 0.95 || e.Gain.Low >= e.Gain.High || e.Gain.High > 1.5*e.Gain.Low {
			t.Errorf("%v: %+v, %+v", counts, s, e.Gain)
		}
	}
}

func TestAJinkBuildShowsWhatIsLeft(t *testing.T) {
	e := estimateFor(t, map[string]int64{
		withJink: 30, "main.load > encoding/json.NewDecoder": 10, withJink + " > main.(*T).UnmarshalJSON": 25, forkDecode: 35,
	})
	if want := (Shares{Jink: 0.4, Methods: 0.25, Libraries: 0.35}); !e.JinkInside || e.Shares != want || e.Gain != (Gain{1, 1}) {
		t.Errorf("got %+v", e)
	}
	if text := e.text(); !strings.Contains(text, "35%  sigs.k8s.io/json: ") || !strings.Contains(text, "already built with jink go") {
		t.Error(text)
	}
}

func TestCommandPrintsTextOrJSON(t *testing.T) {
	data := bytesOf(profileOf(map[string]int64{
		unmarshal27: 50, "main.\x1b[2J > encoding/json.Marshal": 20, marshal26 + " > main.T.MarshalJSON": 5,
		"main.rpc > google.golang.org/protobuf/encoding/protojson.Marshal": 15, "main.work": 10,
	}))
	output := func(args ...string) string {
		var out strings.Builder
		cmd := Command()
		cmd.SetArgs(args)
		cmd.SetIn(bytes.NewReader(data))
		cmd.SetOut(&out)
		if err := cmd.Execute(); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	var fields struct {
		Gain    map[string]float64
		Summary string
	}
	if err := json.Unmarshal([]byte(output("--json", "-")), &fields); err != nil || fields.Gain["low"] <= 1 || fields.Gain["high"] <= fields.Gain["low"] {
		t.Errorf("got %+v, %v", fields, err)
	}
	want := `1.0 s of CPU time in 100 samples, with collection counted for those who allocate:
  70%  in calls that jink go reaches
       50%  decoding
       20%  encoding
   5%  in the program's own JSON methods, apart from their JSON calls
  15%  in JSON libraries that jink go does not reach
       15%  protojson: It follows protobuf's own mapping to JSON. Send binary protobuf where both ends allow it.
  10%  elsewhere

The callers that spend most on JSON:
  50%  main.load calls encoding/json.Unmarshal
  20%  "main.\x1b[2J" calls encoding/json.Marshal
  15%  main.rpc calls google.golang.org/protobuf/encoding/protojson.Marshal
   5%  main.save calls encoding/json.Marshal

` + fields.Summary + "\n"
	if got := output("-"); got != want || !strings.HasPrefix(fields.Summary, "jink go would reach 70% of this program's CPU time, and should make") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// The names in a real profile are what could change with a new Go.
func TestThisToolchainsProfileIsUnderstood(t *testing.T) {
	if testing.Short() {
		t.Skip("profiles for a second or two")
	}
	text := []byte("[" + strings.Repeat(`{"Name":"a name","Sizes":[1,2,3]},`, 20000) + "{}]")
	var merged *profile.Profile
	for merged == nil || countOf(merged) < minSamples {
		var data bytes.Buffer
		if err := pprof.StartCPUProfile(&data); err != nil {
			t.Skip(err)
		}
		for range 20 {
			var items []struct {
				Name  string
				Sizes []int
			}
			if err := json.Unmarshal(text, &items); err != nil {
				t.Error(err)
			}
		}
		pprof.StopCPUProfile()
		p, err := profile.Parse(&data)
		if err == nil && merged != nil {
			p, err = profile.Merge([]*profile.Profile{merged, p})
		}
		if err != nil || countOf(p) == 0 {
			t.Skip("this system gives no profile: ", err)
		}
		merged = p
	}
	p, err := parse(bytesOf(merged))
	if err != nil {
		t.Fatal(err)
	}
	e := estimateOf(p)
	if e.Shares.Reached < 0.3 || e.Kinds[0].Name != "decoding" || e.Callers[0].Call != "encoding/json.Unmarshal" || !strings.HasSuffix(e.Callers[0].Function, t.Name()) {
		t.Error(e.text())
	}
}

func countOf(p *profile.Profile) (count int64) {
	for _, s := range p.Sample {
		count += s.Value[0]
	}
	return count
}

func runtimeProfile(name string, debug int) []byte {
	var b bytes.Buffer
	_ = pprof.Lookup(name).WriteTo(&b, debug) // a buffer does not fail
	return b.Bytes()
}

func TestOtherFilesAreNamed(t *testing.T) {
	good := bytesOf(profileOf(map[string]int64{unmarshal26: 100}))
	var zeros bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zeros, gzip.BestSpeed)
	_, _ = w.Write(make([]byte, 1<<20))
	_ = w.Close()
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "the file is empty"},
		{runtimeProfile("heap", 0), "a heap profile"},
		{runtimeProfile("allocs", 0), "a heap profile"},
		{runtimeProfile("heap", 1), "a heap profile as text"},
		{runtimeProfile("mutex", 0), "a block or mutex profile"},
		{runtimeProfile("goroutine", 0), `a profile of "goroutine"`},
		{[]byte("go 1.26 trace\x00\x00\x00"), "an execution trace"},
		{[]byte("404 page not found\n"), "not a pprof profile"},
		{[]byte(`{"a": 1}`), "not a pprof profile"},
		{good[:len(good)/2], "cut off or damaged"},
		{bytes.Repeat(zeros.Bytes(), maxProfileBytes>>20+1), "too large"},
		{bytesOf(profileOf(nil)), "it has no samples"},
		{bytesOf(profileOf(map[string]int64{unmarshal26: 99})), "too few samples: the profile has 99"},
		{bytesOf(profileOf(map[string]int64{"": 100})), "no names of functions"},
		{bytesOf(profileOf(map[string]int64{unmarshal26: 200, marshal26: -1})), "the difference of two profiles"},
		{bytesOf(profileOf(map[string]int64{"encoding/json/v2.(*jink_overlay_verify_record).repeat": 100})), "under JINK_MODE=verify"},
	} {
		if _, err := parse(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func FuzzEstimate(f *testing.F) {
	var seed bytes.Buffer
	_ = profileOf(map[string]int64{unmarshal27 + " > runtime.mallocgc": 70, withJink: 5, "a[.]/": 5, collector: 30}).WriteUncompressed(&seed)
	f.Add(seed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := parse(data)
		if err != nil {
			return
		}
		e := estimateOf(p)
		if _, err := json.Marshal(e); err != nil || e.Gain.High > 1.5*e.Gain.Low || strings.Contains(e.text(), "\x1b") {
			t.Errorf("%v: %+v", err, e)
		}
	})
}
