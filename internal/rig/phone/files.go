package phone

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"strings"
	"testing/fstest"
)

// The reasons for which a file cannot be used, in the C library's words.
//
//nolint:staticcheck // they are printed as the phone prints them
var (
	errNoFile  = errors.New("No such file or directory")
	errNoSpace = errors.New("No space left on device")
	errDenied  = errors.New("Permission denied")
)

// key is a path's name in the file map. The shell's folder is the root.
func key(name string) string { return cmp.Or(path.Clean("/" + name)[1:], ".") }

func (p *Phone) makeDir(name string) { p.files[key(name)] = &fstest.MapFile{Mode: fs.ModeDir} }

func (p *Phone) isDir(name string) bool {
	info, err := p.files.Stat(key(name))
	return err == nil && info.IsDir()
}

func (p *Phone) canWrite(name string) error {
	switch name := "/" + key(name); {
	case !p.isDir(path.Dir(name)):
		return errNoFile
	case !strings.HasPrefix(name, temporary+"/") && !strings.HasPrefix(name, "/sdcard/"):
		return errDenied
	case p.is(DiskFull):
		return errNoSpace
	}
	return nil
}

func (p *Phone) write(name string, content []byte) error {
	err := p.canWrite(name)
	if err == nil {
		p.files[key(name)] = &fstest.MapFile{Data: content}
	}
	return err
}

func (p *Phone) read(name string) ([]byte, error) {
	content, err := p.files.ReadFile(key(name))
	if err != nil {
		return nil, errNoFile
	}
	return content, nil
}

// WriteFile stores a file that a host sends. Into a folder, it goes under base.
func (p *Phone) WriteFile(name, base string, content []byte) error {
	defer p.lock()()
	if p.isDir(name) {
		name = path.Join(name, base)
	}
	return p.write(name, content)
}

// ReadFile gives a file to a host.
func (p *Phone) ReadFile(name string) ([]byte, error) {
	defer p.lock()()
	return p.read(name)
}

// Stat describes a file to a host.
func (p *Phone) Stat(name string) (fs.FileInfo, error) {
	return p.stat(context.Background(), name, true)
}

// A redirection is a file that the shell has opened. It is stored when it is closed.
type redirection struct {
	bytes.Buffer
	close func(content []byte) error
}

func (r *redirection) Close() error { return r.close(r.Bytes()) }

func (p *Phone) open(_ context.Context, name string, flag int, _ os.FileMode) (io.ReadWriteCloser, error) {
	defer p.lock()()
	file := &redirection{close: func([]byte) error { return nil }}
	if name == "/dev/null" {
		return file, nil
	}
	content, err := p.read(name)
	if flag&os.O_TRUNC == 0 {
		file.Write(content)
	}
	if flag&os.O_WRONLY != 0 {
		err, file.close = p.canWrite(name), func(content []byte) error { return p.WriteFile(name, "", content) }
	}
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

func (c *call) cat() {
	if len(c.args) == 0 {
		c.stdout.Write(c.stdin)
	}
	for _, name := range c.args {
		content, err := c.read(name)
		if err != nil {
			c.fail(1, "cat: %s: %v", name, err)
		}
		c.stdout.Write(content)
	}
}

func (c *call) rm() {
	flags := ""
	if strings.HasPrefix(c.arg(0), "-") {
		flags = c.arg(0)
	}
	for _, name := range c.operands() {
		_, missing := c.files.Stat(key(name))
		switch {
		case missing != nil && strings.Contains(flags, "f"):
		case missing != nil:
			c.fail(1, "rm: %s: %v", name, errNoFile)
		case errors.Is(c.canWrite(name), errDenied):
			c.fail(1, "rm: %s: %v", name, errDenied)
		case c.isDir(name) && !strings.Contains(flags, "r"):
			c.fail(1, "rm: %s: Is a directory", name)
		default:
			maps.DeleteFunc(c.files, func(file string, _ *fstest.MapFile) bool { return strings.HasPrefix(file+"/", key(name)+"/") })
		}
	}
}

func (c *call) mkdir() {
	for _, name := range c.operands() {
		err := c.canWrite(name)
		switch {
		case c.isDir(name) && c.has("-p"):
		case c.isDir(name):
			c.fail(1, "mkdir: '%s': File exists", name)
		case err == nil, errors.Is(err, errNoFile) && c.has("-p") && strings.HasPrefix(name, temporary):
			c.makeDir(name)
		default:
			c.fail(1, "mkdir: '%s': %v", name, err)
		}
	}
}

func (c *call) ls() {
	for _, name := range c.operands() {
		entries, err := c.files.ReadDir(key(name))
		if _, notFile := c.read(name); notFile == nil {
			c.say("%s", name)
		} else if err != nil {
			c.fail(1, "ls: %s: %v", name, errNoFile)
		}
		for _, entry := range entries {
			c.say("%s", entry.Name())
		}
	}
}

func (c *call) grep() {
	pattern, err := regexp.Compile(c.last())
	if err != nil {
		c.fail(2, "grep: bad regex '%s'", c.last())
		return
	}
	c.exit = 1
	for line := range bytes.Lines(c.stdin) {
		if pattern.Match(line) {
			c.stdout.Write(line)
			c.exit = 0
		}
	}
}
