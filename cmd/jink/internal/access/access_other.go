//go:build !unix && !windows

package access

import (
	"io/fs"
	"os"
)

// Copy has nothing to copy here, where the mode is all that Go can see.
func Copy(*os.File, string, fs.FileInfo) error { return nil }

// Links returns 1, as Go cannot see a file's other names here.
func Links(string, fs.FileInfo) int { return 1 }
