//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package differential

import "encoding/json/jsontext"

var jinkIsOn = &jsontext.Jink_overlay_On
