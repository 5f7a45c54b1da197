// Package lint owns the checks of source code that need no SDK: what the ArkTS
// compiler would reject, risks at run time, and a project's own rules.
package lint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mig/internal/diag"
	"mig/inventory/cache"
	"mig/inventory/syntax"
)

var (
	arkTSDispatch  = sync.OnceValue(func() dispatch { return newDispatch(arkTSRules()) })
	kotlinDispatch = sync.OnceValue(func() dispatch { return newDispatch(kotlinRiskRules()) })
)

// A source is one file in hand.
type source struct {
	path     string // relative to the run's root, with slashes
	absolute string
	text     []byte
}

type run struct {
	root     string
	paths    []string
	settings Settings
	house    []houseRule
	projects *projects
}

// Run checks the files at or below the absolute paths, and says how many had a
// rule to meet. Findings and globs name files relative to root.
func Run(ctx context.Context, root string, paths []string, settings Settings) (checked int, findings []diag.Finding, err error) {
	r := run{root: root, paths: paths, settings: settings, projects: &projects{ctx: ctx}}
	if r.house, err = settings.compile(); err != nil {
		return 0, nil, err
	}
	starts, err := relativeTo(root, paths)
	if err != nil {
		return 0, nil, err
	}
	list, findings, err := cache.Walk(ctx, root, starts, r.wants)
	if err != nil {
		return 0, nil, err
	}
	for i := range findings {
		findings[i].Severity = diag.Error // a folder that was not read has not passed
	}
	// Walk does not ask about a file that was named.
	list = slices.DeleteFunc(list, func(file cache.File) bool { return !r.wants(file.Path, false) })
	results, err := cache.Map(ctx, list, r.check)
	findings = append(findings, slices.Concat(results...)...)
	diag.SortByPlace(findings)
	return len(list), slices.Compact(findings), err
}

func relativeTo(root string, paths []string) (starts []string, err error) {
	for _, name := range paths {
		if _, err := os.Stat(name); err != nil {
			return nil, diag.Inputf("cannot lint %s: %w", name, errors.Unwrap(err))
		}
		relative, err := filepath.Rel(root, name)
		if err != nil {
			return nil, diag.Inputf("%s is on another drive than %s; run mig lint from its own project", name, root)
		}
		starts = append(starts, filepath.ToSlash(relative))
	}
	return starts, nil
}

func (r run) wants(name string, isDir bool) bool {
	switch {
	case r.settings.Exclude.Match(name):
		return false
	case isDir:
		return !isToolFolder(name) || slices.ContainsFunc(r.house, func(h houseRule) bool { return h.Files.name(name) })
	}
	return r.checkerOf(name) != nil || slices.ContainsFunc(r.house, func(h houseRule) bool { return h.covers(name) })
}

// isToolFolder names where tools keep their state, their output and other people's code.
func isToolFolder(name string) bool {
	base := path.Base(name)
	return base[0] == '.' || base == "oh_modules" || base == "node_modules" || base == "build" && !strings.Contains("/"+name, "/src/")
}

// checkerOf gives the built-in check of a kind of file, or nil.
func (r run) checkerOf(name string) func(source) []diag.Finding {
	switch base, folder := path.Base(name), path.Base(path.Dir(name)); {
	case strings.HasPrefix(base, "._"): // what macOS leaves on other file systems
		return nil
	case path.Ext(base) == ".ets":
		return r.checkArkTS
	case path.Ext(base) == ".kt":
		return checkKotlin
	case strings.HasSuffix(base, ".gradle"), strings.HasSuffix(base, ".gradle.kts"):
		return checkGradleVersions
	case slices.Contains([]string{"app.json5", "module.json5", "build-profile.json5", "oh-package.json5"}, base),
		path.Ext(base) == ".json" && (folder == "element" || folder == "profile") && path.Base(path.Join(name, "../../..")) == "resources":
		return r.checkConfiguration
	}
	return nil
}

func (r run) check(file cache.File) (findings []diag.Finding) {
	s := source{path: file.Path, absolute: filepath.Join(r.root, filepath.FromSlash(file.Path))}
	// On a worker, a panic would end the process with the status for bad input, and hide the other files.
	defer func() {
		if cause := recover(); cause != nil {
			findings = unchecked(s, fmt.Errorf("this is a bug in mig: %v", cause))
		}
	}()
	checker := r.checkerOf(s.path)
	var err error
	if s.text, err = file.Text(r.root); err != nil {
		if _, failed := errors.AsType[*fs.PathError](err); checker == nil && !failed {
			return nil // a wide glob also covers pictures and archives
		}
		return unchecked(s, err)
	}
	if checker != nil {
		findings = checker(s)
	}
	for _, h := range r.house {
		if h.covers(s.path) {
			findings = append(findings, h.check(s.path, s.text)...)
		}
	}
	return withoutSilenced(findings, s.text, r.settings.Off)
}

// unchecked is an error, because a file that was not read has not passed.
func unchecked(s source, cause error) []diag.Finding {
	finding := cache.Unreadable(s.path, cause)
	finding.Severity = diag.Error
	return []diag.Finding{finding}
}

func (r run) checkArkTS(s source) []diag.Finding {
	// For a single file, reading its project takes as long as parsing it, and another core is free.
	located := make(chan place, 1)
	go func() { located <- r.projects.placeOf(s.absolute) }()
	tree, err := syntax.ParseArkTS(s.text)
	if err != nil {
		return unchecked(s, err)
	}
	p := pass{source: s, tree: tree, place: <-located}
	if len(tree.Errors) > 0 {
		p.reportSyntax()
	} else {
		p.walk(arkTSDispatch())
	}
	if r.coversProject(p.place.project) {
		p.softenIfUnbuilt()
	}
	return p.findings
}

// coversProject reports whether the run is over a whole project, and so asks whether the app would build.
func (r run) coversProject(p *project) bool {
	return p != nil && slices.ContainsFunc(r.paths, func(start string) bool {
		below, err := filepath.Rel(start, p.Root)
		return err == nil && filepath.IsLocal(below)
	})
}

// checkKotlin reports no syntax errors, since the grammar misreads some sound code.
func checkKotlin(s source) []diag.Finding {
	if !mayHaveKotlinRisk(s.text) {
		return nil
	}
	tree, err := syntax.ParseKotlin(s.text)
	if err != nil {
		return []diag.Finding{cache.Unreadable(s.path, err)}
	}
	p := pass{source: s, tree: tree}
	p.walk(kotlinDispatch())
	return p.findings
}

// withoutSilenced drops the warnings that are off, or that a comment on their
// line or the line before excuses with `mig-ignore RULE`.
func withoutSilenced(findings []diag.Finding, text []byte, off []string) []diag.Finding {
	if len(findings) == 0 {
		return nil
	}
	lines := strings.Split(string(text), "\n")
	return slices.DeleteFunc(findings, func(f diag.Finding) bool {
		near := lines[min(len(lines), max(0, f.Line-2)):min(len(lines), f.Line)]
		return f.Severity != diag.Error && (slices.Contains(off, f.Rule) ||
			slices.ContainsFunc(near, func(line string) bool { return strings.Contains(line, "mig-ignore "+f.Rule) }))
	})
}

// nearest finds the folder at or above dir that has one of the files, or "".
func nearest(dir string, names ...string) string {
	for {
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return dir
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}
