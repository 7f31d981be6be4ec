package probe

import (
	"encoding/json"
	"runtime"

	"github.com/jink-json/jink/bench/internal/data"
	"github.com/jink-json/jink/bench/internal/library"
	"github.com/jink-json/jink/bench/internal/result"
)

func keptFromStruct(l library.Library) (string, int64) {
	return heldByEachID(func(text []byte) (string, error) {
		var events []data.Event
		if err := l.Unmarshal(text, &events); err != nil {
			return "", err
		}
		return events[len(events)/2].RequestID, nil
	})
}

func keptFromAny(l library.Library) (string, int64) {
	return heldByEachID(func(text []byte) (string, error) {
		var events any
		if err := l.Unmarshal(text, &events); err != nil {
			return "", err
		}
		list := events.([]any)
		return list[len(list)/2].(map[string]any)["request_id"].(string), nil
	})
}

// heldByEachID keeps one 16-byte ID from each of many messages of 4.5 KB, as a cache would,
// and returns the heap that is freed for each when they are dropped.
func heldByEachID(decodeID func(text []byte) (string, error)) (answer string, held int64) {
	r := data.NewRand("kept")
	ids := make([]string, 1000)
	for i := range ids {
		text, err := json.Marshal(data.List(r, 12, data.NewEvent))
		if err == nil {
			ids[i], err = decodeID(text)
		}
		if err != nil {
			return "error: " + err.Error(), 0
		}
	}
	withIDs := liveHeap()
	clear(ids)
	each := float64(withIDs-liveHeap()) / float64(len(ids))
	runtime.KeepAlive(ids)
	return result.Bytes(each), int64(each + 0.5)
}

func liveHeap() int64 {
	runtime.GC() // twice, to empty the pools
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
