package app

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
)

const programEntry = "assets/program.json"

// An Entry is one file of an archive.
type Entry struct {
	Name    string
	Content []byte
}

// Pack makes the zip that stands for an APK, HAP or HSP. Equal programs give equal bytes.
func (p *Program) Pack(extra ...Entry) ([]byte, error) {
	program, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, entry := range append(extra, Entry{programEntry, program}) {
		file, err := archive.Create(entry.Name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(entry.Content); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return packed.Bytes(), err
}

// Unpack reads what Pack made.
func Unpack(packed []byte) (*Program, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	text, err := fs.ReadFile(archive, programEntry)
	if err != nil {
		return nil, errors.New("no stand-in build made this archive")
	}
	var program Program
	return &program, json.Unmarshal(text, &program)
}
