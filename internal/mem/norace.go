//go:build !race

package mem

// RaceDetector reports whether the build has the race detector.
const RaceDetector = false
