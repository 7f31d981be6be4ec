//go:build reflective

package main

import (
	"os"
	"reflect"
)

// Looking up a method by a name that is not constant makes the linker keep them all.
func init() { reflect.ValueOf(item{}).MethodByName(os.Args[0]) }
