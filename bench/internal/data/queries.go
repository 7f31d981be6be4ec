package data

// A Query selects the same values from a document in each library's own terms.
type Query struct {
	Name     string
	Document Source
	Path     string // RFC 9535
	GJSON    string // gjson's syntax; the result is one array of the matches
	// Steps is the query for libraries that have no query language: member
	// names, and "*" for every element. It is nil if that cannot express it.
	Steps []string
	// Want finds the matches in the document's decoded value.
	Want func(document any) []any
}

// Queries are the JSONPath cases.
var Queries = []Query{
	{
		Name: "Wildcard", Document: TwitterStatus,
		Path:  "$.statuses[*].user.screen_name",
		GJSON: "statuses.#.user.screen_name",
		Steps: []string{"statuses", "*", "user", "screen_name"},
		Want: func(document any) (matches []any) {
			for _, s := range document.(*Search).Statuses {
				matches = append(matches, s.User.ScreenName)
			}
			return matches
		},
	},
	{
		Name: "Filter", Document: TwitterStatus,
		Path:  "$.statuses[?(@.retweet_count > 10)].id",
		GJSON: "statuses.#(retweet_count>10)#.id",
		Want: func(document any) (matches []any) {
			for _, s := range document.(*Search).Statuses {
				if s.RetweetCount > 10 {
					matches = append(matches, s.ID)
				}
			}
			return matches
		},
	},
	{
		Name: "Numbers", Document: CITMCatalog,
		Path:  "$.performances[*].start",
		GJSON: "performances.#.start",
		Steps: []string{"performances", "*", "start"},
		Want: func(document any) (matches []any) {
			for _, p := range document.(*Catalog).Performances {
				matches = append(matches, p.Start)
			}
			return matches
		},
	},
	{
		Name: "StringFilter", Document: SyntheaFHIR,
		Path:  "$.entry[?(@.resource.resourceType == 'Claim')].fullUrl",
		GJSON: `entry.#(resource.resourceType=="Claim")#.fullUrl`,
		Want: func(document any) (matches []any) {
			for _, e := range document.(*Bundle).Entry {
				if e.Resource.ResourceType == "Claim" {
					matches = append(matches, e.FullURL)
				}
			}
			return matches
		},
	},
}
