// Package frameworks tests the adapters of package web inside real frameworks.
// It is a module of its own, so that users of jink do not depend on them.
package frameworks
