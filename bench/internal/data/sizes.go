package data

import "encoding/json"

// Sizes are documents of three sizes, for decoding into any.
var Sizes = []Source{
	message("60B", 60),
	Generated("4.5KB", 32, func(r *Rand) []Event { return List(r, 12, NewEvent) }),
	Generated("420KB", 1, func(r *Rand) []Event { return List(r, 1120, NewEvent) }),
}

// Tiny are short messages, on which the cost of a call outweighs the cost of a byte.
var Tiny = []Source{message("60B", 60), message("150B", 150), message("300B", 300)}

// message is a source of objects of about size bytes, spaced as Python writes them.
func message(name string, size int) Source {
	return written[any](name, variety, func(r *Rand) ([]byte, error) {
		text := []byte("{")
		for i := 0; len(text) < size-11; i++ {
			var value any
			switch r.IntN(8) {
			case 0, 1:
				value = r.IntN(100_000)
			case 2:
				value = r.Price()
			case 3:
				value = r.Bool()
			case 4:
				value = []int{r.IntN(100), r.IntN(100)}
			default:
				value = r.Words(r.Between(1, 2))
			}
			encoded, err := json.Marshal(value)
			if err != nil {
				return nil, err
			}
			if i > 0 {
				text = append(text, ", "...)
			}
			// The first letter keeps the names of one object distinct.
			text = append(append(text, '"', 'a'+byte(i)), r.Word()[2:]+`": `...)
			text = append(text, encoded...)
		}
		return append(text, '}'), nil
	})
}
