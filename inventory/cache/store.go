package cache

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"mig/internal/diag"
	"mig/internal/files"
)

// A Store remembers results about one source tree. It keeps them with
// encoding/gob: only exported fields last, and an empty slice comes back nil.
type Store struct {
	Dir  string // the cache folder; with "" nothing is remembered
	Name string // tells apart the stores of one tree
	Root string
}

// A Parsed is what became of one file.
type Parsed[T any] struct {
	Path   string
	Digest string // of its text
	Value  T
}

// Parse returns parse's result for each text file, in order, and calls it only for
// those that changed. An unreadable, huge or binary file gives a finding instead.
// parse runs on every core, and must depend on nothing but its arguments.
func Parse[T any](ctx context.Context, store Store, list []File, parse func(path string, text []byte) T) ([]Parsed[T], []diag.Finding, error) {
	type entry struct {
		Stamp  stamp
		Parsed Parsed[T]
	}
	type outcome struct {
		entry
		fresh bool
		err   error
	}
	known, _ := load[map[string]entry](store, "")
	outcomes, err := Map(ctx, list, func(f File) outcome {
		if old, ok := known[f.Path]; ok && old.Stamp == f.stamp {
			return outcome{entry: old}
		}
		text, err := f.Text(store.Root)
		if err != nil {
			return outcome{err: err}
		}
		return outcome{entry: entry{f.stamp, Parsed[T]{f.Path, files.Digest(text), parse(f.Path, text)}}, fresh: true}
	})
	if err != nil {
		return nil, nil, err
	}
	var findings []diag.Finding
	results, current, changed := make([]Parsed[T], 0, len(list)), make(map[string]entry, len(list)), false
	for i, o := range outcomes {
		if o.err != nil {
			findings = append(findings, Unreadable(list[i].Path, o.err))
			continue
		}
		results, current[list[i].Path], changed = append(results, o.Parsed), o.entry, changed || o.fresh
	}
	if changed {
		save(store, "", current)
	}
	return results, findings, nil
}

// Memo returns compute's result, and calls it only if the settings or any file of
// the list changed since the last call.
func Memo[T any](store Store, settings []byte, list []File, compute func() (T, error)) (T, error) {
	inputs := bytes.Clone(settings)
	for _, f := range list {
		inputs = f.stamp.appendTo(append(append(inputs, 0), f.Path...))
	}
	key := files.Digest(inputs)
	if value, ok := load[T](store, key); ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		save(store, key, value)
	}
	return value, err
}

func (s stamp) appendTo(data []byte) []byte {
	for _, n := range [...]int64{s.Size, s.Modified, s.Changed} {
		data = binary.LittleEndian.AppendUint64(data, uint64(n))
	}
	return append(data, s.Content...)
}

// locate returns the store's file, and the header that it must start with. The
// header names this very program, since another build may scan differently.
func (s Store) locate(key string) (name string, header []byte, ok bool) {
	program, err := os.Executable()
	if err != nil || s.Dir == "" {
		return "", nil, false
	}
	build, err := stampOf(program)
	if err != nil {
		return "", nil, false
	}
	root, err := filepath.Abs(s.Root)
	name = fmt.Sprintf("%s-%s.gob", s.Name, files.Digest([]byte(root)))
	return filepath.Join(s.Dir, name), build.appendTo([]byte(key)), err == nil
}

// load treats a missing, outdated or damaged file alike: the work is done again.
func load[T any](store Store, key string) (value T, ok bool) {
	name, header, ok := store.locate(key)
	if !ok {
		return value, false
	}
	data, _ := os.ReadFile(name)
	data, ok = bytes.CutPrefix(data, header)
	if !ok || len(data) < crc32.Size || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return value, false
	}
	var decoded T
	if gob.NewDecoder(bytes.NewReader(data[crc32.Size:])).Decode(&decoded) != nil {
		return value, false
	}
	return decoded, true
}

func save[T any](store Store, key string, value T) {
	name, header, ok := store.locate(key)
	if !ok {
		return
	}
	var data bytes.Buffer
	data.Write(header)
	data.Write(make([]byte, crc32.Size))
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		panic(fmt.Sprintf("cache %s: %v", store.Name, err)) // only a type that gob cannot hold does this
	}
	body := data.Bytes()[len(header):]
	binary.LittleEndian.PutUint32(body, crc32.ChecksumIEEE(body[crc32.Size:]))
	// A full or read-only cache folder only costs time.
	_ = files.Write(name, data.Bytes())
}
