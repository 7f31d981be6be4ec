// Package codec is the root of the engine that turns Go values into JSON and
// back. Its work is done in the packages below it:
//
//   - option: the flags that make one engine behave as json or as json/v2
//   - gotype: facts about a Go type, the cache of plans, and typed scratch space
//   - fields: which fields of a struct are members, and under which names
//   - trail: the open containers of a call
//   - stdjson: all that the engine uses of encoding/json and encoding/json/v2
//   - bridge: a jsontext coder put at the engine's place, for methods that take one
//   - decode, encode: the plans, and the loops that run them
//
// Go 1.26 and Go 1.27 have different standard libraries. Files named *_classic.go
// follow the first, and files named *_modern.go the second.
package codec
