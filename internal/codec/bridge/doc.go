// Package bridge reads and sets the private state of encoding/json/jsontext's
// coders, so that the engine and a real coder can take turns on one text.
//
// The engine keeps only a trail of open containers. When a method needs a coder,
// or the standard library has to word an error, the bridge copies what has
// changed in the trail to the coder and lends it the buffer. Afterwards the
// engine goes on from wherever the coder stands. The same means let the engine
// start on a coder that the caller owns.
//
// This is the only package that knows those layouts:
//
//   - layout.go mirrors the private structs, and checks each field's name, type
//     and offset on first use, and the values that one real call leaves in them;
//   - options.go has the bits of the options that have no constructor;
//   - stack.go knows how open containers and their names are recorded;
//   - decoder.go and encoder.go know the rules of the two buffers;
//   - funcs.go calls the entries of Marshalers and Unmarshalers, and method.go
//     has those word the errors of methods.
//
// Nothing else here may be used unless [On] is true. That needs a Go release on
// which the bridge was tested, and no build tag "jinknobridge". It is empty on
// Go 1.26, which has no coders.
package bridge
