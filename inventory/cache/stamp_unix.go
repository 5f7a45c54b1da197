//go:build unix

package cache

import "golang.org/x/sys/unix"

func stampOf(name string) (stamp, error) {
	var info unix.Stat_t
	err := unix.Stat(name, &info)
	return stamp{Size: info.Size, Modified: info.Mtim.Nano(), Changed: info.Ctim.Nano()}, err
}
