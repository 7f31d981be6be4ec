package json

import jink "github.com/jink-json/jink/json"

// checkValid replaces the private function, so that its cases judge jink. Go 1.26 also passes it a scanner.
func checkValid(data []byte, _ ...any) error { return jink.Unmarshal(data, new(jink.RawMessage)) }
