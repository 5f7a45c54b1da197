package toolchain

import "golang.org/x/sys/windows"

// FreeSpace returns the bytes that this user may still write on the disk of a folder.
func FreeSpace(dir string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}
