package shell

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// MostFiles bounds a walk, so that a hook answers in time.
const MostFiles = 50_000

func (r *reader) findActions(c Call) {
	i := slices.IndexFunc(c.Args, func(arg string) bool { return In(arg, "-delete -exec -execdir -ok") })
	if i < 0 {
		return
	}
	words := []string{"rm", "{}"}
	if c.Args[i] == "-delete" {
		// With no test but the type, it empties the folders.
		if tests := Parse(slices.DeleteFunc(slices.Clone(c.Args[:i]), func(arg string) bool { return In(arg, "-type f") }), ""); len(tests.flags) == 0 {
			r.changeTrees(Delete, tests.Operands...)
		}
	} else {
		words = c.Args[i+1:]
		if end := slices.IndexFunc(words, func(word string) bool { return In(word, "; +") }); end >= 0 {
			words = words[:end]
		}
	}
	r.callEach(words, "{}", func() []string { return r.find(c.Args[:i]) })
}

// find lists what find would print, as far as names, types and depth decide it.
func (r *reader) find(args []string) (names []string) {
	n := slices.IndexFunc(append(slices.Clip(args), "-"), func(arg string) bool { return strings.HasPrefix(arg, "-") || In(arg, "! (") })
	starts, tests := args[:n], parseFindTests(args[n:])
	if n == 0 {
		starts = []string{"."}
	}
	seen := 0
	for _, start := range starts {
		root := filepath.Clean(r.abs(start))
		_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
			if seen++; seen > MostFiles {
				return fs.SkipAll
			}
			below := filepath.ToSlash(file[len(root):])
			name := strings.TrimSuffix(start, "/") + below
			if err != nil || tests.pruned.match(name) {
				return skip(entry)
			}
			depth := strings.Count(below, "/")
			if depth >= tests.minDepth && tests.admit(name, entry) {
				names = append(names, name)
			}
			if depth == tests.maxDepth {
				return skip(entry)
			}
			return nil
		})
		names = append(names, start+"/"+Unknown)
	}
	return names
}

func skip(entry fs.DirEntry) error {
	if entry != nil && entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

type findTests struct {
	wanted, unwanted, pruned findPatterns
	kind                     string
	minDepth, maxDepth       int
	onlyEmpty                bool
}

func parseFindTests(args []string) findTests {
	tests := findTests{maxDepth: -1, onlyEmpty: slices.Contains(args, "-empty")}
	for i := 0; i+1 < len(args); i++ {
		switch test, value := args[i], args[i+1]; {
		case test == "-type":
			tests.kind = value
		case test == "-maxdepth":
			tests.maxDepth, _ = strconv.Atoi(value)
		case test == "-mindepth":
			tests.minDepth, _ = strconv.Atoi(value)
		case !In(test, "-name -iname -path -ipath"):
		case i > 0 && In(args[i-1], "! -not"):
			tests.unwanted = append(tests.unwanted, value)
		case slices.Contains(args[i:], "-prune") && slices.Contains(args[slices.Index(args, "-prune"):], "-o"):
			tests.pruned = append(tests.pruned, value)
		default:
			tests.wanted = append(tests.wanted, value)
		}
	}
	return tests
}

func (t findTests) admit(name string, entry fs.DirEntry) bool {
	rightKind := t.kind == "" || t.kind == "d" && entry.IsDir() || t.kind == "f" && entry.Type().IsRegular()
	return rightKind && !t.onlyEmpty && (len(t.wanted) == 0 || t.wanted.match(name)) && !t.unwanted.match(name)
}

type findPatterns []string

func (p findPatterns) match(name string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		subject := path.Base(name)
		if strings.Contains(pattern, "/") {
			// In -path a star also matches slashes.
			pattern, subject = strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00")
		}
		return doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(subject))
	})
}
