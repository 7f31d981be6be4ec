package data

import (
	"encoding/json"
	"time"
)

// providerSchemas is what "terraform providers schema" prints: maps of small structs, nested many deep.
type providerSchemas struct {
	FormatVersion   string               `json:"format_version"`
	ProviderSchemas map[string]*provider `json:"provider_schemas"`
}

type provider struct {
	Provider          *resourceSchema            `json:"provider,omitempty"`
	ResourceSchemas   map[string]*resourceSchema `json:"resource_schemas,omitempty"`
	DataSourceSchemas map[string]*resourceSchema `json:"data_source_schemas,omitempty"`
}

type resourceSchema struct {
	Version int         `json:"version"`
	Block   schemaBlock `json:"block"`
}

type schemaBlock struct {
	Attributes map[string]schemaAttribute `json:"attributes,omitempty"`
	BlockTypes map[string]*nestedBlock    `json:"block_types,omitempty"`
}

type schemaAttribute struct {
	Type        json.RawMessage `json:"type"`
	Description string          `json:"description,omitempty"`
	Required    bool            `json:"required,omitempty"`
	Optional    bool            `json:"optional,omitempty"`
	Computed    bool            `json:"computed,omitempty"`
	Sensitive   bool            `json:"sensitive,omitempty"`
}

type nestedBlock struct {
	NestingMode string      `json:"nesting_mode"`
	Block       schemaBlock `json:"block"`
	MinItems    int         `json:"min_items,omitempty"`
	MaxItems    int         `json:"max_items,omitempty"`
}

// markdownExample is a case of the CommonMark specification: short strings full of escapes.
type markdownExample struct {
	Markdown  string `json:"markdown"`
	HTML      string `json:"html"`
	Example   int    `json:"example"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Section   string `json:"section"`
}

// dashboard is the state of Go's builders: long lists of strings, most of them empty or alike.
type dashboard struct {
	Builders  []string        `json:"builders"`
	Revisions []builtRevision `json:"revisions"`
}

type builtRevision struct {
	Repo       string    `json:"repo"`
	Revision   string    `json:"revision"`
	GoRevision string    `json:"goRevision,omitempty"`
	Date       time.Time `json:"date"`
	Branch     string    `json:"branch"`
	GoBranch   string    `json:"goBranch,omitempty"`
	Author     string    `json:"author"`
	Desc       string    `json:"desc"`
	Results    []string  `json:"results"`
}

// citation is a row of a public table, with every column a string.
type citation struct {
	Ticket, IssueData, IssueTime, MarkedTime          string
	MeterID                                           string `json:"MeterId"`
	RPState, PlateExpiry, VIN, Make, BodyStyle, Color string
	Location, Route, Agency                           string
	ViolationCode, ViolationDescr, Fine               string
	Latitude, Longitude                               string
}
