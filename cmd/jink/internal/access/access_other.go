//go:build !unix && !windows

package access

import (
	"io/fs"
	"os"
)

// Copy has nothing to copy here, where the mode is all that Go can see.
func Copy(*os.File, string, fs.FileInfo) error { return nil }
