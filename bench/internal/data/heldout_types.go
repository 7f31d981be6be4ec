package data

import "time"

// forumPage is the front page of a Discourse forum: wide records with times, flags and nulls.
type forumPage struct {
	Users  []forumUser `json:"users"`
	Topics topicList   `json:"topics"`
}

type forumUser struct {
	ID             int    `json:"id"`
	Username       string `json:"username"`
	AvatarTemplate string `json:"avatar_template"`
}

type topicList struct {
	CanCreateTopic bool    `json:"can_create_topic"`
	MoreTopicsURL  string  `json:"more_topics_url"`
	Draft          *string `json:"draft"`
	DraftKey       string  `json:"draft_key"`
	DraftSequence  *int    `json:"draft_sequence"`
	PerPage        int     `json:"per_page"`
	Topics         []topic `json:"topics"`
}

type topic struct {
	ID                 int       `json:"id"`
	Title              string    `json:"title"`
	FancyTitle         string    `json:"fancy_title"`
	Slug               string    `json:"slug"`
	PostsCount         int       `json:"posts_count"`
	ReplyCount         int       `json:"reply_count"`
	HighestPostNumber  int       `json:"highest_post_number"`
	ImageURL           *string   `json:"image_url"`
	CreatedAt          time.Time `json:"created_at"`
	LastPostedAt       time.Time `json:"last_posted_at"`
	Bumped             bool      `json:"bumped"`
	BumpedAt           time.Time `json:"bumped_at"`
	Unseen             bool      `json:"unseen"`
	Pinned             bool      `json:"pinned"`
	Unpinned           *bool     `json:"unpinned"`
	Excerpt            string    `json:"excerpt,omitempty"`
	Visible            bool      `json:"visible"`
	Closed             bool      `json:"closed"`
	Archived           bool      `json:"archived"`
	Bookmarked         *bool     `json:"bookmarked"`
	Liked              *bool     `json:"liked"`
	Views              int       `json:"views"`
	LikeCount          int       `json:"like_count"`
	HasSummary         bool      `json:"has_summary"`
	Archetype          string    `json:"archetype"`
	LastPosterUsername string    `json:"last_poster_username"`
	CategoryID         int       `json:"category_id"`
	PinnedGlobally     bool      `json:"pinned_globally"`
	Posters            []poster  `json:"posters"`
}

type poster struct {
	Extras      *string `json:"extras"`
	Description string  `json:"description"`
	UserID      int     `json:"user_id"`
}

// licenseList is the SPDX list: indented records of URLs, under long names.
type licenseList struct {
	LicenseListVersion string    `json:"licenseListVersion"`
	Licenses           []license `json:"licenses"`
	ReleaseDate        time.Time `json:"releaseDate"`
}

type license struct {
	Reference             string   `json:"reference"`
	IsDeprecatedLicenseID bool     `json:"isDeprecatedLicenseId"`
	DetailsURL            string   `json:"detailsUrl"`
	ReferenceNumber       int      `json:"referenceNumber"`
	Name                  string   `json:"name"`
	LicenseID             string   `json:"licenseId"`
	SeeAlso               []string `json:"seeAlso"`
	IsOSIApproved         bool     `json:"isOsiApproved"`
	IsFSFLibre            bool     `json:"isFsfLibre,omitempty"`
}

// colorSpaces is one colour of the HSLuv reference table: fixed arrays of long floats.
type colorSpaces struct {
	Lch   [3]float64 `json:"lch"`
	Luv   [3]float64 `json:"luv"`
	Rgb   [3]float64 `json:"rgb"`
	Xyz   [3]float64 `json:"xyz"`
	Hpluv [3]float64 `json:"hpluv"`
	Hsluv [3]float64 `json:"hsluv"`
}

// notebook is a Jupyter notebook: lines of code, free-form metadata and large images as text.
type notebook struct {
	Cells         []notebookCell `json:"cells"`
	Metadata      map[string]any `json:"metadata"`
	Nbformat      int            `json:"nbformat"`
	NbformatMinor int            `json:"nbformat_minor"`
}

type notebookCell struct {
	CellType       string         `json:"cell_type"`
	ExecutionCount *int           `json:"execution_count,omitempty"`
	Metadata       map[string]any `json:"metadata"`
	Outputs        []cellOutput   `json:"outputs,omitempty"`
	Source         []string       `json:"source"`
}

type cellOutput struct {
	Data           map[string]any `json:"data"`
	ExecutionCount *int           `json:"execution_count,omitempty"`
	Metadata       map[string]any `json:"metadata"`
	OutputType     string         `json:"output_type"`
}

// city is a row of a gazetteer: a flat record of short names and numbers.
type city struct {
	City             string  `json:"city"`
	Admin            string  `json:"admin"`
	PopulationProper int     `json:"population_proper"`
	Capital          *string `json:"capital"`
	Lat              float64 `json:"lat"`
	Lng              float64 `json:"lng"`
	Population       int     `json:"population"`
}
