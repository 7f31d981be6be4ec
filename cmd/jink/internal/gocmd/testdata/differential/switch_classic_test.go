//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package differential

import "encoding/json"

var jinkIsOn = &json.Jink_overlay_On
