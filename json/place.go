package json

// place is what a Decoder has last read, within the innermost container.
type place uint8

const (
	atTop place = iota
	afterOpenArray
	afterElement
	afterOpenObject
	afterName
	afterMember
)

// By place. Their length lets a mask stand in for the bounds check.
var (
	delimiters = [8]byte{afterElement: ',', afterName: ':', afterMember: ','}
	closers    = [8]byte{afterOpenArray: ']', afterElement: ']', afterOpenObject: '}', afterMember: '}'}
	nextPlaces = [8]place{atTop, afterElement, afterElement, afterName, afterMember, afterName}
)

// delimiter returns what stands between this place and the next item, or 0.
func (p place) delimiter() byte {
	return delimiters[p&7]
}

// closer returns the bracket that may follow, or 0.
func (p place) closer() byte {
	return closers[p&7]
}

func (p place) wantsName() bool { return p == afterOpenObject || p == afterMember }

// next returns the place after one more name or value.
func (p place) next() place {
	return nextPlaces[p&7]
}

// intro returns made-up JSON that brings a standard decoder to this place, and
// how many tokens that is.
func (p place) intro() (string, int) {
	return [...]string{``, `[`, `[""`, `{`, `{""`, `{"":""`}[p], [...]int{0, 1, 2, 1, 2, 3}[p]
}
