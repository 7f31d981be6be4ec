//go:build !unix

package testkit

import "time"

const hasCPUTime = false

func cpuTime() time.Duration { return 0 }
