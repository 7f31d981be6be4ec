// Package jink carries the library's source files for the jink command, whose
// "jink go" builds them into encoding/json. To use jink from Go, import
// [github.com/jink-json/jink/json] or one of the packages beside it.
package jink

import (
	"embed"
	"io/fs"
)

// An embed directive sees only its own folder and those below, so this file is at the root.
//
//go:embed json internal
var sources embed.FS

// Sources returns the files that "jink go" builds from. Which files those are
// changes between releases.
func Sources() fs.FS { return sources }
