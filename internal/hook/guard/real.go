package guard

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// real resolves links and .. in the order that the system does. Unlike
// filepath.EvalSymlinks it takes a file that does not exist yet, and a link to one.
func (j *Judge) real(name string) string {
	const mostLinks = 40
	done, rest := j.splitVolume(name)
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		if j.machine.Windows && strings.Trim(part, ".") != "" {
			// Windows drops a stream's name, and dots and spaces at the end.
			part, _, _ = strings.Cut(part, ":")
			part = strings.TrimRight(part, ". ")
		}
		switch part {
		case "", ".":
			continue
		case "..":
			done = done[:max(strings.LastIndex(done, "/"), len(j.volumeOf(done)))]
			continue
		}
		if target := j.link(done + "/" + part); target != "" && links < mostLinks {
			links++
			done, rest = j.splitVolume(j.machine.Abs(done, target) + "/" + rest)
			continue
		}
		done += "/" + part
		if j.machine.Windows && strings.Contains(part, "~") {
			if long, err := filepath.EvalSymlinks(done); err == nil {
				done = filepath.ToSlash(long) // from a short name such as PROGRA~1
			}
		}
	}
	if done == j.volumeOf(done) {
		return done + "/"
	}
	return done
}

func (j *Judge) link(name string) string {
	target, known := j.links[name]
	// /dev/stdout would lead to the hook's own output.
	if !known && !isDevice(name) {
		target, _ = os.Readlink(name)
		j.links[name] = target
	}
	return target
}

func (j *Judge) volumeOf(name string) string {
	if len(name) > 1 && name[1] == ':' {
		return name[:2]
	}
	if parts := strings.SplitN(name, "/", 5); j.machine.Windows && strings.HasPrefix(name, "//") && len(parts) > 3 {
		return strings.Join(parts[:4], "/") // a network share
	}
	return ""
}

func (j *Judge) splitVolume(name string) (volume, rest string) {
	volume = j.volumeOf(name)
	return volume, name[len(volume):]
}

// realFolder is real for a link that is itself removed or replaced.
func (j *Judge) realFolder(name string) string {
	dir, base := path.Split(name)
	if strings.Trim(base, ".") == "" {
		return j.real(name)
	}
	return strings.TrimSuffix(j.real(dir), "/") + "/" + base
}

// below gives the part of name that is below dir, which is "" for dir itself.
func (j *Judge) below(name, dir string) (rest string, ok bool) {
	if dir == "" {
		return "", false
	}
	name, dir = strings.TrimSuffix(name, "/")+"/", strings.TrimSuffix(dir, "/")+"/"
	if len(name) < len(dir) || name[:len(dir)] != dir && (!j.foldCase || !strings.EqualFold(name[:len(dir)], dir)) {
		return "", false
	}
	return strings.TrimSuffix(name[len(dir):], "/"), true
}

func (j *Judge) within(name, dir string) bool {
	_, ok := j.below(name, dir)
	return ok
}

func isDevice(name string) bool {
	switch name = strings.ToLower(name); name {
	case "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd", "/dev/zero":
		return true
	}
	return strings.HasPrefix(name, "/dev/fd/") || path.Base(name) == "nul"
}
