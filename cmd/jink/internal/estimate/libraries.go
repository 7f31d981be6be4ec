package estimate

import "strings"

// A library is JSON code that jink go does not replace.
type library struct {
	name     string
	packages []string // with those below them
	advice   string
}

const (
	useStandard  = "Change its import to encoding/json, which jink go reaches."
	useQueries   = "It reads parts of a text without decoding it. Keep it, or compare jink's jsonpath and tree packages."
	ownEncoder   = "It writes log lines with an encoder of its own. Keep it."
	ownFormat    = "It has rules of its own for JSON, so encoding/json is no substitute. Keep it."
	dropGenerate = "Delete the generated methods and call encoding/json, which jink go reaches."
)

var (
	awsSDK = &library{"the AWS SDK", []string{"github.com/aws/smithy-go/encoding/json", "github.com/aws/aws-sdk-go/private/protocol/json"},
		"Its JSON code is its own, and has no setting. Only its calls of encoding/json gain."}
	singleTokens = &library{"jsontext's single tokens", nil,
		"They stay the standard code. Marshal and Unmarshal of whole values gain."}
	unknownFork = &library{kubernetesFork, nil,
		"This build runs the fork's own code. jink go says why while it builds."}
)

var libraries = []*library{
	awsSDK,
	{"protojson", []string{"google.golang.org/protobuf/encoding/protojson", "github.com/golang/protobuf/jsonpb", "github.com/gogo/protobuf/jsonpb"},
		"It follows protobuf's own mapping to JSON. Send binary protobuf where both ends allow it."},
	{"json-iterator", []string{"github.com/json-iterator/go"}, useStandard},
	{"goccy/go-json", []string{"github.com/goccy/go-json"}, useStandard},
	{"bytedance/sonic", []string{"github.com/bytedance/sonic"}, useStandard},
	{"segmentio/encoding", []string{"github.com/segmentio/encoding/json"}, useStandard},
	{"go-json-experiment/json", []string{"github.com/go-json-experiment/json"}, "From Go 1.27, change its import to encoding/json/v2, which jink go reaches."},
	{"kube-openapi's copy of json/v2", []string{"k8s.io/kube-openapi/pkg/internal/third_party/go-json-experiment/json"}, "It is private to kube-openapi. Keep it."},
	{"easyjson", []string{"github.com/mailru/easyjson"}, dropGenerate},
	{"ffjson", []string{"github.com/pquerna/ffjson"}, dropGenerate},
	{"gojay", []string{"github.com/francoispqt/gojay"}, dropGenerate},
	{"go-faster/jx", []string{"github.com/go-faster/jx"}, "Generated code calls it token by token. Keep it."},
	{"gjson and sjson", []string{"github.com/tidwall/gjson", "github.com/tidwall/sjson"}, useQueries},
	{"buger/jsonparser", []string{"github.com/buger/jsonparser"}, useQueries},
	{"fastjson", []string{"github.com/valyala/fastjson"}, useQueries},
	{"simdjson-go", []string{"github.com/minio/simdjson-go"}, useQueries},
	{"ojg", []string{"github.com/ohler55/ojg"}, useQueries},
	{"zerolog", []string{"github.com/rs/zerolog/internal/json"}, ownEncoder},
	{"go-jose's fork of encoding/json", []string{"github.com/go-jose/go-jose/v3/json", "github.com/go-jose/go-jose/v4/json", "gopkg.in/square/go-jose.v2/json"}, ownFormat},
}

var zapEncoder = &library{"zap", nil, ownEncoder}

// libraryOf returns the library that a function belongs to, or nil.
func libraryOf(pkg, name string) *library {
	switch {
	case pkg == "go.uber.org/zap/zapcore" && strings.HasPrefix(name, "(*jsonEncoder)"):
		return zapEncoder
	case under(pkg, "github.com/aws/aws-sdk-go-v2/service") && strings.Contains(name, "json") && strings.Contains(name, "erializeDocument"):
		return awsSDK
	}
	for _, l := range libraries {
		if under(pkg, l.packages...) {
			return l
		}
	}
	return nil
}

// under reports whether pkg is one of roots, or lies below one.
func under(pkg string, roots ...string) bool {
	for _, root := range roots {
		if rest, ok := strings.CutPrefix(pkg, root); ok && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}
