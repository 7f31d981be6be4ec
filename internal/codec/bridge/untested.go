//go:build (go1.28 && !jink_tried_bridge) || ((go1.28 || (go1.27 && goexperiment.jsonv2)) && jinknobridge)

package bridge

const tested = false
