// Package convert owns the translation of an Android app's merged resources and
// permissions into those of a HarmonyOS module.
//
// Convert works in memory and accounts for every input. Write then merges the
// result into a project, around whatever people have put or changed there.
package convert

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/inventory/cache"
	"mig/inventory/gradle"
	"mig/inventory/res"
)

// A Status says how much of a resource arrived.
type Status string

// The statuses.
const (
	Converted Status = "converted"
	Partial   Status = "partial" // a variant or a detail is lost
	Lost      Status = "lost"
)

// A Resource is the account of one input, in all its configurations.
type Resource struct {
	Android string `json:"android"` // R.string.title, or assets/PATH
	Type    string `json:"type"`
	Harmony string `json:"harmony,omitempty"`
	Status  Status `json:"status"`
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	// States maps each state of a selector to its part.
	States  []State    `json:"states,omitempty"`
	Slice   *NinePatch `json:"nine_patch,omitempty"`
	Remarks []Remark   `json:"remarks,omitempty"`

	ref     res.Ref
	outputs []output
	layers  []output  // of an adaptive icon
	needs   []res.Ref // what its outputs refer to
}

// A State is one line of a selector.
type State struct {
	State   string `json:"state"`
	Harmony string `json:"harmony"`
}

// A Remark is something that was lost, or that whoever uses the resource must know.
type Remark struct {
	Loss   bool   `json:"loss"`
	Reason string `json:"reason"`
	File   string `json:"file"`
}

// An output is an entry of an element file, a media file or a raw file.
type output struct {
	folder string // base, zh_CN-dark or rawfile
	kind   string // an element type, media, or "" for a raw file
	name   string
	ext    string // of a media file
	data   []byte // the file, or the entry's value as compact JSON
}

const (
	baseFolder = "base"
	rawFolder  = "rawfile"
	mediaKind  = "media"
)

func (r *Resource) remark(remark Remark) {
	if !slices.Contains(r.Remarks, remark) {
		r.Remarks = append(r.Remarks, remark)
	}
}

func (r *Resource) lose(file, reason string) { r.remark(Remark{true, reason, file}) }
func (r *Resource) note(file, reason string) { r.remark(Remark{false, reason, file}) }

// A Conversion is an Android app's resources in HarmonyOS form.
type Conversion struct {
	Resources []*Resource
	Table     *res.Table
	Manifests []res.Manifest

	project *gradle.Project
	source  *os.Root
	themes  themes
	values  map[res.Ref][]*res.Value // in the order of Config.Compare
	byRef   map[res.Ref]*Resource
}

// Convert converts everything that the project's application is built from.
func Convert(ctx context.Context, project *gradle.Project) (*Conversion, error) {
	// Reading through a Root keeps a link in the Android tree from copying in a file from elsewhere.
	source, err := os.OpenRoot(project.Root)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	table := res.Load(project)
	c := &Conversion{
		Table: table, Manifests: table.Manifests(project.Merged()),
		project: project, source: source, values: map[res.Ref][]*res.Value{}, byRef: map[res.Ref]*Resource{},
	}
	if _, err := cache.Map(ctx, table.Configs(), table.Values); err != nil {
		return nil, err
	}
	refs := table.Refs()
	for _, config := range table.Configs() {
		for ref, value := range table.Values(config) {
			if c.values[ref] = append(c.values[ref], value); len(c.values[ref]) == 1 {
				refs = append(refs, ref)
			}
		}
	}
	c.chooseThemes()
	refs = append(refs, c.themeAttributes()...)
	slices.SortFunc(refs, res.Ref.Compare)
	refs = slices.DeleteFunc(slices.Compact(refs), func(ref res.Ref) bool { return ref.Type == "files" }) // see assets

	if c.Resources, err = cache.Map(ctx, refs, c.convert); err != nil {
		return nil, err
	}
	c.Resources = append(c.Resources, c.assets()...)
	c.settle()
	return c, nil
}

func (c *Conversion) convert(ref res.Ref) *Resource {
	r := &Resource{Android: ref.String(), Type: ref.Type, ref: ref}
	if value := c.Table.Value(ref, res.Config{}); value != nil {
		r.File, r.Line = value.File, value.Element.Line
	} else if file, ok := c.Table.File(ref, res.Config{}); ok {
		r.File = file.Path
	} else if values := c.values[ref]; len(values) > 0 {
		r.File, r.Line = values[0].File, values[0].Element.Line
	}
	switch ref.Type {
	case "string", "plurals", "array", "dimen", "fraction", "integer", "bool":
		c.convertVariants(r, c.element)
	case "color":
		c.convertVariants(r, c.colorElement)
	case "drawable", "mipmap":
		c.convertVariants(r, c.media)
	case "attr", "android:attr":
		c.themeColor(r)
	case "raw", "font":
		c.raw(r)
	default:
		r.lose(r.File, noCounterpart(ref.Type))
	}
	return r
}

func noCounterpart(kind string) string {
	switch kind {
	case "layout":
		return "ArkUI has no layout files; mig scaffold turns a page's layout into code"
	case "style":
		return "HarmonyOS has no styles; mig scaffold applies them to each component, and theme colours become theme_NAME"
	case "id":
		return "ids are plain strings in ArkUI: .id('name')"
	case "anim", "animator", "transition", "interpolator":
		return "ArkUI has no animation files; use animateTo or .transition()"
	}
	return "HarmonyOS has no " + kind + " resources; write it as code"
}

// settle gives each name to one resource, and each resource its status.
func (c *Conversion) settle() {
	owners := map[[2]string]*Resource{}
	key := func(o output) [2]string {
		if o.kind == mediaKind || o.kind == "" {
			return [2]string{o.kind, strings.ToLower(o.name)} // file systems may ignore case
		}
		return [2]string{o.kind, o.name}
	}
	// The app's own names win over those that are made up for theme attributes.
	for _, madeUp := range []bool{false, true} {
		for _, r := range c.Resources {
			if strings.HasSuffix(r.Type, "attr") != madeUp {
				continue
			}
			if i := slices.IndexFunc(r.outputs, func(o output) bool { return owners[key(o)] != nil }); i >= 0 {
				r.lose(r.File, "its HarmonyOS name is taken by "+owners[key(r.outputs[i])].Android)
				r.outputs = nil
			}
			for _, o := range r.outputs {
				owners[key(o)] = r
			}
		}
	}
	for _, r := range c.Resources {
		switch c.byRef[r.ref] = r; {
		case len(r.outputs) == 0:
			r.Status, r.Harmony, r.States = Lost, "", nil
		case slices.ContainsFunc(r.Remarks, func(remark Remark) bool { return remark.Loss }):
			r.Status = Partial
		default:
			r.Status = Converted
		}
	}
}

// Expression returns the ArkTS for a resource that was converted, or "".
func (c *Conversion) Expression(ref res.Ref) string {
	if r := c.byRef[ref]; r != nil {
		return r.Harmony
	}
	return ""
}

// Picture returns the base media file of a drawable, with its extension, and the name of its layered image if it has one.
func (c *Conversion) Picture(ref res.Ref) (data []byte, ext, layered string) {
	r := c.byRef[ref]
	if r == nil || len(r.outputs) == 0 || r.outputs[0].kind != mediaKind {
		return nil, "", ""
	}
	if len(r.layers) > 0 {
		layered = r.layers[0].name
	}
	return r.outputs[0].data, r.outputs[0].ext, layered
}

// Findings has an error for each unreadable file, and gathers the remarks by reason.
func (c *Conversion) Findings() []diag.Finding {
	findings := slices.Concat(c.project.Findings, c.Table.Findings())
	for i := range findings {
		if findings[i].Rule == "unreadable-file" {
			findings[i].Severity = diag.Error
			findings[i].Fix = "repair the file; until then mig convert only adds what is missing"
		}
	}
	findings = append(findings, c.themes.findings()...)
	if names := c.unusedModules(); len(names) > 0 {
		findings = append(findings, diag.Finding{Rule: "unused-module", Severity: diag.Note,
			Message: "not converted, since " + c.project.App.Name + " does not depend on them: the resources of " + strings.Join(names, ", ")})
	}

	var reasons []Remark
	affected := map[string][]string{}
	for _, r := range c.Resources {
		for _, remark := range r.Remarks {
			if affected[remark.Reason] == nil {
				reasons = append(reasons, remark)
			}
			affected[remark.Reason] = slices.Compact(append(affected[remark.Reason], r.Android))
		}
	}
	for _, remark := range reasons {
		finding := diag.Finding{Rule: "resource-note", Severity: diag.Note, File: remark.File, Message: some(affected[remark.Reason]) + ": " + remark.Reason}
		if remark.Loss {
			finding.Rule, finding.Severity = "resource-lost", diag.Warning
		}
		findings = append(findings, finding)
	}
	return findings
}

func (c *Conversion) unusedModules() (names []string) {
	merged := c.project.Merged()
	for _, m := range c.project.Modules {
		if c.project.App != nil && len(m.Res)+len(m.Assets) > 0 && !slices.Contains(merged, m) {
			names = append(names, m.Name)
		}
	}
	return names
}

// some names the first few; --json has them all.
func some(names []string) string {
	const few = 3
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}
