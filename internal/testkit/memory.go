package testkit

import "runtime"

// Allocated returns the bytes allocated while f runs. No other goroutine may be at work.
func Allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// LiveHeap returns the bytes that survive one collection, which leaves what is in a sync.Pool alive.
func LiveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// SettledHeap is like [LiveHeap], but empties every sync.Pool first.
func SettledHeap() int64 {
	runtime.GC()
	return LiveHeap()
}
