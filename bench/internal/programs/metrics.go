package main

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/jink-json/jink/bench/internal/data"
)

type series struct {
	Labels   map[string]string `json:"labels"`
	Readings []reading         `json:"readings"`
}

// A reading is written as [time, "level"], by methods that call encoding/json themselves.
type reading struct {
	time  int64
	level float64
}

func (r reading) MarshalJSON() ([]byte, error) {
	return json.Marshal([2]any{r.time, strconv.FormatFloat(r.level, 'f', -1, 64)})
}

func (r *reading) UnmarshalJSON(text []byte) (err error) {
	var level string
	if err = json.Unmarshal(text, &[2]any{&r.time, &level}); err == nil {
		r.level, err = strconv.ParseFloat(level, 64)
	}
	return err
}

// metrics encodes and decodes time series, which makes a nested call for every small value.
func metrics() func() any {
	all := data.List(data.NewRand("metrics"), 50, func(r *data.Rand) series {
		return series{
			Labels: map[string]string{"name": "queue_length", "host": fmt.Sprint("host-", r.IntN(1000))},
			Readings: data.List(r, 200, func(r *data.Rand) reading {
				return reading{1_800_000_000 + r.Int64N(86_400), float64(r.IntN(1e6)) / 100}
			}),
		}
	})
	return func() any {
		var decoded []series
		check(json.Unmarshal(must(json.Marshal(all)), &decoded))
		return decoded
	}
}
