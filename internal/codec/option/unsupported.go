//go:build !go1.27 && goexperiment.jsonv2

package option

// With this experiment, Go 1.26's encoding/json is neither of the two that jink follows. The
// classic rules would silently ignore MarshalJSONTo, so the build stops with a name that says why.
const _ = jink_does_not_support_GOEXPERIMENT_jsonv2_before_Go_1_27
