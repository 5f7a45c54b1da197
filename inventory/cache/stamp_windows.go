package cache

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

func stampOf(name string) (stamp, error) {
	file, err := os.Open(name)
	if err != nil {
		return stamp{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return stamp{}, err
	}
	// FILE_BASIC_INFO is the only record that holds the time of the last change.
	var basic struct {
		_       [3]int64
		changed windows.Filetime
		_       [2]uint32
	}
	err = windows.GetFileInformationByHandleEx(windows.Handle(file.Fd()), windows.FileBasicInfo,
		(*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	modified := info.ModTime().UnixNano()
	if basic.changed == (windows.Filetime{}) { // FAT keeps none
		return stamp{Size: info.Size(), Modified: modified, Changed: modified}, err
	}
	return stamp{Size: info.Size(), Modified: modified, Changed: basic.changed.Nanoseconds()}, err
}
