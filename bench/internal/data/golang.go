package data

// Repository is the type of GolangSource, a recursive tree of files and their changes.
//
//easyjson:json
type Repository struct {
	Tree     *file  `json:"tree"`
	Username string `json:"username"`
}

type file struct {
	Name     string  `json:"name"`
	Kids     []file  `json:"kids"`
	CLWeight float64 `json:"cl_weight"`
	Touches  int     `json:"touches"`
	MinT     int64   `json:"min_t"`
	MaxT     int64   `json:"max_t"`
	MeanT    int64   `json:"mean_t"`
}
