package access

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// Copy gives f the ACL of the file at path, in place of the one that it took
// from its folder.
func Copy(f *os.File, path string, _ fs.FileInfo) error {
	if err := copyACL(f.Name(), path); err != nil {
		return fmt.Errorf("its ACL cannot be kept: %w", err)
	}
	return nil
}

func copyACL(to, from string) error {
	old, err := windows.GetNamedSecurityInfo(from, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	acl, _, err := old.DACL()
	if err == windows.ERROR_OBJECT_NOT_FOUND {
		return nil // the file system has none
	} else if err != nil {
		return err
	}
	control, _, err := old.Control()
	if err != nil {
		return err
	}
	var parts windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		parts |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, parts, nil, nil, acl, nil)
}

// Links returns the number of names that the file at path has, or 1 if that cannot be learned.
func Links(path string, _ fs.FileInfo) int {
	f, err := os.Open(path)
	if err != nil {
		return 1
	}
	defer f.Close()
	var details windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &details) != nil {
		return 1
	}
	return int(details.NumberOfLinks)
}
