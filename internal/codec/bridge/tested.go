//go:build ((go1.27 && !go1.28 && goexperiment.jsonv2) || jink_tried_bridge) && !jinknobridge

package bridge

// tested says that the differential tests have passed with the bridge on this Go release.
// For a later one, "jink go" sets jink_tried_bridge once Go's own tests have passed with it.
const tested = true
