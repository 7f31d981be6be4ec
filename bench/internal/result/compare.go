package result

import (
	"math"
	"regexp"
	"slices"
)

// MiddleMean returns the mean of the middle half of the samples. Where a machine
// swings between two speeds, it does not jump from one to the other as a median would.
func MiddleMean(samples []float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	outer := (len(sorted) + 1) / 4
	middle, sum := sorted[outer:len(sorted)-outer], 0.0
	for _, sample := range middle {
		sum += sample
	}
	return sum / float64(len(middle))
}

// Spread returns half the distance between the quartiles of the samples, as a fraction of the time.
func (c Cell) Spread() float64 {
	sorted := slices.Sorted(slices.Values(c.Samples))
	quartile := len(sorted) / 4
	return (sorted[len(sorted)-1-quartile] - sorted[quartile]) / 2 / c.Time
}

// Rivals says which cells of a case a subject is compared with.
type Rivals func(c Case, subject, other Cell) bool

// Peers are the other projects' libraries that make at least the subject's checks.
func Peers(c Case, subject, other Cell) bool {
	return !other.Subject && other.Unchecked == "" && (other.Family == subject.Family || c.Text && other.Family == "v2")
}

// Named are the libraries with the given names, whatever they check.
func Named(names ...string) Rivals {
	return func(_ Case, _, other Cell) bool { return slices.Contains(names, other.Library) }
}

// Fastest returns the fastest of subject's rivals.
func (c Case) Fastest(subject Cell, rivals Rivals) (fastest Cell, ok bool) {
	for _, other := range c.Cells {
		if other.Timed() && rivals(c, subject, other) && (!ok || other.Time < fastest.Time) {
			fastest, ok = other, true
		}
	}
	return fastest, ok
}

// A Ratio sums up, over some cases, a library's speed divided by its fastest rival's in each.
type Ratio struct {
	Cases      int     // in which there was something to compare
	Failed     int     // in which the library was wrong or crashed
	Mean       float64 // geometric
	Worst      float64
	WorstInput string
	WorstRival string
}

// Add takes the ratio in one more case into account.
func (r *Ratio) Add(ratio float64, input, rival string) {
	if r.Cases == 0 || ratio < r.Worst {
		r.Worst, r.WorstInput, r.WorstRival = ratio, input, rival
	}
	r.Cases++
	r.Mean = math.Pow(r.Mean, float64(r.Cases-1)/float64(r.Cases)) * math.Pow(ratio, 1/float64(r.Cases))
}

// Compare returns the ratio of a library to its rivals over cases.
func Compare(cases []Case, library string, rivals Rivals) Ratio {
	var ratio Ratio
	for _, c := range cases {
		subject, ok := c.Cell(library)
		if subject.Failure != "" {
			ratio.Failed++
		}
		if !ok {
			continue
		}
		if rival, ok := c.Fastest(subject, rivals); ok {
			ratio.Add(rival.Time/subject.Time, c.Input, rival.Library)
		}
	}
	return ratio
}

// Select returns the cases whose names begin with a match of pattern, up to a slash or their end.
func (r *Run) Select(pattern string) []Case {
	match := regexp.MustCompile("^(?:" + pattern + ")(?:/|$)")
	return slices.DeleteFunc(slices.Clone(r.Cases), func(c Case) bool { return !match.MatchString(c.Name()) })
}

// Groups returns the cases by group, in the order of their first appearance.
func (r *Run) Groups() [][]Case {
	var groups [][]Case
	for _, c := range r.Cases {
		i := slices.IndexFunc(groups, func(g []Case) bool { return g[0].Group() == c.Group() })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// Entrants returns the first cell of each library that took part in any of the cases.
func Entrants(cases []Case) []Cell {
	var entrants []Cell
	for _, c := range cases {
		for _, cell := range c.Cells {
			if !slices.ContainsFunc(entrants, func(e Cell) bool { return e.Library == cell.Library }) {
				entrants = append(entrants, cell)
			}
		}
	}
	return entrants
}
