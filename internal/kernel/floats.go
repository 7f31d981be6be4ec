package kernel

// FloatsStart is the least index from which GetFloats may start, since it reads behind each number.
const FloatsStart = 32

// Lists records the lists that GetFloats has read to their end. The assembly reads it by name.
type Lists struct {
	Room, Count int
	End         int           // the index of the last one's closing bracket
	Totals      [MaxLists]int // for each, the numbers in it and in those before it
}

// MaxLists bounds Lists.Room.
const MaxLists = 64
