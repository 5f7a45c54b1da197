// Package android owns the scan of an Android app: its pages, components and
// features with their facts, the edges between pages, and what each depends on.
//
// Each file is outlined alone. Names are then resolved across the program, words
// that mean something to Android become marks, and a walk from each unit along
// its references collects the marks that belong to it.
package android

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/cache"
	"mig/inventory/gradle"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// Options adjust a scan.
type Options struct {
	Flavor string // as gradle.Load takes it
	Cache  string // a folder; "" means none
}

type result struct {
	App      inventory.App
	Findings []diag.Finding
}

// Scan describes the app at root. A file that it cannot read is a finding, not an error.
func Scan(ctx context.Context, root string, opts Options) (*inventory.App, []diag.Finding, error) {
	project, err := gradle.Load(root, opts.Flavor)
	if err != nil {
		return nil, nil, err
	}
	s := newScan(project)
	listed, unlisted, err := cache.Walk(ctx, root, s.inputs(), func(name string, _ bool) bool { return !res.Ignored(path.Base(name)) })
	if err != nil {
		return nil, nil, err
	}
	s.listed = listed
	// The build's shape is an input too: a source folder can appear with no file changed.
	shape, err := json.Marshal(s.modules)
	if err != nil {
		return nil, nil, err
	}
	found, err := cache.Memo(cache.Store{Dir: opts.Cache, Name: "android", Root: root}, shape, listed, func() (result, error) { return s.run(ctx) })
	if err != nil {
		return nil, nil, err
	}
	app := &found.App
	app.Modules, app.Edges, app.Facts = orEmpty(app.Modules), orEmpty(app.Edges), orEmpty(app.Facts)
	app.Pages, app.Components, app.Features = orEmpty(app.Pages), orEmpty(app.Components), orEmpty(app.Features)
	findings := slices.Concat(project.Findings, unlisted, found.Findings, leftOut(project, s.modules))
	diag.SortByPlace(findings)
	sameFile := func(a, b diag.Finding) bool { return a.File == b.File && a.Rule == b.Rule }
	return app, slices.CompactFunc(findings, sameFile), nil
}

// orEmpty makes a list print as [] whether or not it came from the cache.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// modulesOf returns what goes into the app: its dependencies, and dynamic features, which depend on it.
func modulesOf(project *gradle.Project) []*gradle.Module {
	if project.App == nil {
		return project.Merged()
	}
	modules := project.Merged()
	for _, m := range project.Modules {
		if m.Kind == gradle.Library && len(m.Manifests) > 0 && slices.Contains(m.Uses, project.App.Name) {
			modules = append(modules, slices.DeleteFunc(project.Closure(m), func(used *gradle.Module) bool { return slices.Contains(modules, used) })...)
		}
	}
	return modules
}

func leftOut(project *gradle.Project, scanned []*gradle.Module) []diag.Finding {
	var left []string
	for _, m := range project.Modules {
		if m.Kind != gradle.Test && len(m.Manifests)+len(m.Res) > 0 && !slices.Contains(scanned, m) {
			left = append(left, m.Name)
		}
	}
	if len(left) == 0 || project.App == nil {
		return nil
	}
	return []diag.Finding{{Rule: "module-left-out", Severity: diag.Note, File: project.App.BuildFile,
		Message: fmt.Sprintf("%s does not depend on these modules, so they were not scanned: %s", project.App.Name, strings.Join(left, ", ")),
		Fix:     "to scan another application module, give the flavor as MODULE:FLAVOR"}}
}

// A scan holds what the stages share.
type scan struct {
	*program
	project *gradle.Project
	modules []*gradle.Module
	listed  []cache.File

	table        *res.Table
	manifests    []res.Manifest
	theme        string
	translations func() map[string][]res.RawEntry // by file
	styles       sync.Map                         // styleKey to []string
	sheets       sync.Map                         // sheetKey to func() *sheet

	units   []*unit
	callers map[*symbol][]call
	routes  map[string][]*unit     // by stem
	actions map[string][]navAction // by the id of an action or a destination
	graphs  map[string]*unit       // the start of each navigation graph
	// bindings holds the layouts by their generated class's name, in lower case.
	bindings                    map[string]string
	unitHorizon, gestureHorizon horizon
	// loose are unresolved facts that no unit's code gave rise to.
	loose []inventory.Fact
}

func newScan(project *gradle.Project) *scan {
	return &scan{project: project, modules: modulesOf(project), routes: map[string][]*unit{}}
}

func (s *scan) inputs() []string {
	starts := s.buildInputs()
	for _, m := range s.modules {
		starts = append(starts, slices.Concat(m.Sources, m.Res, m.Assets, m.Native, m.Manifests)...)
	}
	return starts
}

// buildInputs are the scripts, and what a build makes code from or packs without the scan reading it.
func (s *scan) buildInputs() []string {
	starts := slices.Clone(s.project.Scripts)
	for _, m := range s.modules {
		starts = append(starts, path.Join(m.Dir, "libs"))
		for _, kind := range [...]string{"aidl", "proto", "graphql", "sqldelight", "resources"} {
			starts = append(starts, path.Join(m.Dir, "src/main", kind))
		}
	}
	return starts
}

// below returns the listed files in a folder, or the one of that name.
func (s *scan) below(start string) []cache.File {
	search := func(name string) (int, bool) {
		return slices.BinarySearchFunc(s.listed, name, func(f cache.File, name string) int { return strings.Compare(f.Path, name) })
	}
	if start = path.Clean(start); start == "." {
		return s.listed
	}
	if i, ok := search(start); ok {
		return s.listed[i : i+1]
	}
	from, _ := search(start + "/")
	to, _ := search(start + "0") // the character after the slash
	return s.listed[from:to]
}

func each[T any](ctx context.Context, items []T, f func(T)) error {
	_, err := cache.Map(ctx, items, func(item T) struct{} { f(item); return struct{}{} })
	return err
}

func (s *scan) run(ctx context.Context) (result, error) {
	var group errgroup.Group
	group.Go(func() error { s.readResources(); return nil })
	code, findings, err := s.readCode(ctx)
	if err := cmp.Or(err, group.Wait()); err != nil {
		return result{}, err
	}
	app, err := s.analyse(ctx, code)
	return result{app, append(findings, s.table.Findings()...)}, err
}

func (s *scan) analyse(ctx context.Context, code []*file) (app inventory.App, err error) {
	// Much of what follows runs on one core, which leaves the others for this.
	s.translations = sync.OnceValue(func() map[string][]res.RawEntry { return s.cutTranslations(ctx) })
	go s.translations()
	if s.program, err = linkProgram(ctx, code); err != nil {
		return app, err
	}
	s.findUnits()
	s.findRoutes()
	if err := each(ctx, s.files, s.markFile); err != nil {
		return app, err
	}
	var (
		group   errgroup.Group
		sources *sourceGraph
	)
	group.Go(func() (err error) {
		sources, err = s.newSourceGraph(ctx)
		return err
	})
	described := s.describeUnits(ctx)
	if err := cmp.Or(described, group.Wait()); err != nil {
		return app, err
	}
	return s.assemble(sources), nil
}

func (s *scan) readResources() {
	var (
		dirs      []string
		generated []gradle.ResValue
	)
	for _, m := range s.modules {
		dirs, generated = append(dirs, m.Res...), append(generated, m.ResValues...)
	}
	s.table = res.Open(s.project.Root, dirs, generated...)
	s.manifests = s.table.Manifests(s.modules)
	s.theme = res.Application(s.manifests, "android:theme")
	s.table.Values(res.Config{})
	s.bindings = map[string]string{}
	for _, ref := range s.table.Refs() {
		if file, _ := s.table.File(ref, res.Config{}); hasSheet(ref.Type) {
			s.table.XML(file.Path)
		}
		if ref.Type == "layout" {
			s.bindings[squash(ref.Name)+"binding"] = ref.Name
		}
	}
}

// squash brings btn_login and btnLogin into one form.
func squash(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (s *scan) readCode(ctx context.Context) (code []*file, findings []diag.Finding, err error) {
	type job struct {
		cache.File
		module *gradle.Module
	}
	var jobs []job
	taken := map[string]bool{}
	for _, m := range s.modules {
		for _, dir := range m.Sources {
			for _, f := range s.below(dir) {
				if hasSuffix(f.Path, ".kt", ".java") && !taken[f.Path] {
					jobs, taken[f.Path] = append(jobs, job{f, m}), true
				}
			}
		}
	}
	type outcome struct {
		*file
		findings []diag.Finding
	}
	outcomes, err := cache.Map(ctx, jobs, func(j job) outcome {
		text, err := j.Text(s.project.Root)
		f := newFile(j.Path, text, j.module)
		if err != nil {
			// Its bytes still count, so that evidence expires when it is repaired.
			f.digest, _ = j.Digest(s.project.Root)
			f.unread = true
			return outcome{f, []diag.Finding{cache.Unreadable(j.Path, err)}}
		}
		return outcome{f, f.damage()}
	})
	if err != nil {
		return nil, nil, err
	}
	code = make([]*file, len(outcomes))
	for i, o := range outcomes {
		code[i], findings = o.file, append(findings, o.findings...)
	}
	return code, findings, nil
}

func newFile(name string, text []byte, module *gradle.Module) *file {
	outline := syntax.OutlineKotlin
	if strings.HasSuffix(name, ".java") {
		outline = syntax.OutlineJava
	}
	f := &file{Outline: outline(string(text)), path: name, digest: files.Digest(text), module: module}
	f.top = f.declare(f.Decls, nil)
	return f
}

// damage reports half-typed code. The lexer only sees a bracket go unclosed, often
// far from the slip, so the grammar is asked for the place.
func (f *file) damage() []diag.Finding {
	const largestParsed = 256 << 10
	if f.Damage == 0 {
		return nil
	}
	line, parse := f.Damage, syntax.ParseJava
	if f.Kotlin {
		parse = syntax.ParseKotlin
	}
	if len(f.Source) <= largestParsed {
		if tree, err := parse([]byte(f.Source)); err == nil && len(tree.Errors) > 0 {
			line = max(line, tree.Errors[0].Line())
		}
	}
	return []diag.Finding{{Rule: "syntax-error", Severity: diag.Warning, File: f.path, Line: line,
		Message: "a bracket, string or comment is not closed, so the scan may miss part of this file", Fix: "complete the code"}}
}
