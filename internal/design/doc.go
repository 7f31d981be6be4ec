// Package design holds the tests of the module's structure: which package may
// import which, where unsafe may appear, and what the public API is.
package design
