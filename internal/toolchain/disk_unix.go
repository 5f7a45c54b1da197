//go:build unix

package toolchain

import "golang.org/x/sys/unix"

// FreeSpace returns the bytes that this user may still write on the disk of a folder.
func FreeSpace(dir string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return disk.Bavail * uint64(disk.Bsize), err
}
