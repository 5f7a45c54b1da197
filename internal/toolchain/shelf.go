package toolchain

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/files"
)

// A shelf is the folder that holds copies of one target's artifacts, each set under
// its digest. Devices install from here, so a build that starts meanwhile, in
// another terminal or in the IDE, cannot change what is being verified.
type shelf string

// A label says which sources gave the newest artifact. It is a cache: one that
// cannot be read only costs a build.
type label struct {
	Key      string
	App      device.App
	Warnings []diag.Finding
}

// shelfLife leaves a replaced artifact to a run that has yet to install it.
const shelfLife = 10 * time.Minute

func (s shelf) labelFile() string { return filepath.Join(string(s), "label.json") }

func (s shelf) find(key string) (Build, bool) {
	var last label
	data, _ := os.ReadFile(s.labelFile())
	if key == "" || json.Unmarshal(data, &last) != nil || last.Key != key {
		return Build{}, false
	}
	_, digest, err := readArtifacts(last.App.Files)
	return Build{App: last.App, Reused: true, Findings: last.Warnings}, err == nil && digest == last.App.Digest
}

func (s shelf) forget() error {
	if err := os.Remove(s.labelFile()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// put copies an app's files to the shelf, and labels them with the key of their sources.
func (s shelf) put(key string, app device.App, warnings []diag.Finding) (Build, error) {
	copies, digest, err := readArtifacts(app.Files)
	if err != nil {
		return Build{}, err
	}
	dir := filepath.Join(string(s), digest)
	if _, err := files.Apply(dir, copies, false); err != nil {
		return Build{}, err
	}
	app.Digest, app.Files = digest, nil
	for _, file := range copies {
		app.Files = append(app.Files, filepath.Join(dir, file.Path))
	}
	s.sweep(digest)
	return Build{App: app, Findings: warnings}, files.Write(s.labelFile(), files.EncodeJSON(label{key, app, warnings}))
}

// sweep removes old artifacts, but for the current one and the one that it replaced.
func (s shelf) sweep(current string) {
	entries, _ := os.ReadDir(string(s))
	var (
		previous string
		newest   time.Time
		old      []string
	)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !entry.IsDir() || entry.Name() == current {
			continue
		}
		if info.ModTime().After(newest) {
			previous, newest = entry.Name(), info.ModTime()
		}
		if time.Since(info.ModTime()) > shelfLife {
			old = append(old, entry.Name())
		}
	}
	for _, name := range old {
		if name != previous {
			_ = os.RemoveAll(filepath.Join(string(s), name))
		}
	}
}

func readArtifacts(paths []string) (copies []files.Edit, digest string, err error) {
	var digests []byte
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, "", err
		}
		copies = append(copies, files.Edit{Path: filepath.Base(path), Content: content})
		digests = append(digests, files.Digest(content)...)
	}
	return copies, files.Digest(digests), nil
}
