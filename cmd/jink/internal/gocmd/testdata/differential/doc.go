// Package differential compares the hooks in jsontext and in sigs.k8s.io/json with the
// code that they replace, by turning jink on and off within one process.
//
// It builds only under "jink go test", and .ci/gocmd runs it. As a module of its own,
// it keeps the fork out of the library's dependencies.
package differential
