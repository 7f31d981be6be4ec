//go:build go1.27 && !go1.28 && goexperiment.jsonv2 && !jinknobridge

package bridge

// tested says that the differential tests have passed with the bridge on this Go release.
const tested = true
