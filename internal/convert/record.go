package convert

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ohproject"
)

// RecordFile remembers what mig convert last produced. It is committed, since it
// alone tells a value that mig wrote from one that a person did.
const RecordFile = "docs/migration/converted.json"

const recordVersion = 1

type record struct {
	Version int `json:"version"`
	// Permissions were added once. One that a person then removes stays removed.
	Permissions []string `json:"permissions"`
	// Written holds the fingerprints of a file, or of the entries of one type in an element folder.
	Written map[string]fingerprints `json:"written"`
}

// fingerprints are stored on one line, because a large app has a hundred thousand.
type fingerprints map[string]bool

func (f fingerprints) MarshalText() ([]byte, error) {
	return []byte(strings.Join(slices.Sorted(maps.Keys(f)), " ")), nil
}

func (f *fingerprints) UnmarshalText(text []byte) error {
	*f = fingerprints{}
	for fingerprint := range strings.FieldsSeq(string(text)) {
		(*f)[fingerprint] = true
	}
	return nil
}

// fingerprint ignores line ends, which a checkout may change.
func fingerprint(name string, data []byte) string {
	sum := sha256.Sum256(append([]byte(name+"\x00"), files.Text(data)...))
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

func (r *record) add(key, fingerprint string) {
	if r.Written[key] == nil {
		r.Written[key] = fingerprints{}
	}
	r.Written[key][fingerprint] = true
}

func readRecord(project *ohproject.Project) (record, error) {
	r := record{Version: recordVersion, Permissions: []string{}}
	data, err := project.Read(RecordFile)
	if err == nil {
		err = files.DecodeJSON(RecordFile, files.Text(data), &r)
	}
	if r.Written == nil {
		r.Written = map[string]fingerprints{}
	}
	switch {
	case r.Version > recordVersion:
		return r, diag.Inputf("%s has version %d, and this mig reads up to %d; upgrade mig", RecordFile, r.Version, recordVersion)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return r, diag.Inputf("%w; restore it from git, or delete it to have mig keep every value that differs from Android's", err)
	}
	return r, nil
}
