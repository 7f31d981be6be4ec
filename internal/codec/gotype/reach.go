package gotype

// Reach says what can occur in a value of some type, itself included.
type Reach uint8

const (
	Coder     Reach = 1 << iota // a value that needs a jsontext coder
	Interface                   // an interface, whose content no plan foresees
	Format                      // a struct with a "format" tag
	UserCode                    // a method or function that jink calls itself
)

// Has reports whether any of mask is in r.
func (r Reach) Has(mask Reach) bool { return r&mask != 0 }

// Graph collects the reach of plans that may refer to each other in cycles.
type Graph struct{ edges [][2]*Reach }

// Link records that parent contains child.
func (g *Graph) Link(parent, child *Reach) { g.edges = append(g.edges, [2]*Reach{parent, child}) }

// Settle carries every child's reach to its parents. It writes only to those
// that change, never to a plan that is already in use.
func (g *Graph) Settle() {
	for changed := true; changed; {
		changed = false
		for _, e := range g.edges {
			if *e[1]&^*e[0] != 0 {
				*e[0] |= *e[1]
				changed = true
			}
		}
	}
}
