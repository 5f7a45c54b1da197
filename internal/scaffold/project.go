package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"text/template"

	"mig/internal/diag"
	"mig/internal/ohproject"
	"mig/inventory/arkts"
	"mig/inventory/gradle"
	"mig/inventory/res"
)

//go:embed templates
var templates embed.FS

// facts fill in the templates.
type facts struct {
	Bundle, VersionName, Label            string
	VersionCode                           int64
	AbilityIcon, AbilityLabel, Background string
	Start                                 string // the first page's route
}

// create writes a file from a template, unless it exists.
func (j *job) create(file, name string, data facts) error {
	if j.Harmony.Exists(file) {
		return nil
	}
	text, err := templates.ReadFile("templates/" + name + ".tmpl")
	if err != nil {
		return err
	}
	functions := template.FuncMap{"json": ohproject.JSON[string], "quote": ohproject.Quote, "marker": func() string { return arkts.SkeletonMarker }}
	var out bytes.Buffer
	if err := template.Must(template.New(name).Funcs(functions).Parse(string(text))).Execute(&out, data); err != nil {
		return err
	}
	j.Harmony.Rewrite(file, bytes.ReplaceAll(out.Bytes(), []byte("\r\n"), []byte("\n")))
	return nil
}

const plainIcon = `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48" viewBox="0 0 48 48"><path d="M0 0H48V48H0Z" fill="#607D8B"/></svg>` + "\n"

func (j *job) createProject(start string) error {
	c, app := j.Resources, cmp.Or(j.Android.App, &gradle.Module{})
	label := res.Application(c.Manifests, "android:label")
	data := facts{
		Bundle: bundleName(cmp.Or(app.ApplicationID, j.Inventory.Android.ID)), VersionName: cmp.Or(app.VersionName, "1.0.0"), Start: start,
		AbilityIcon:  "$media:bundle_icon",
		AbilityLabel: cmp.Or(j.reference(label), "$string:bundle_label"),
		Background:   cmp.Or(j.reference("?android:attr/windowBackground"), "$color:bundle_start_background"),
	}
	code, _ := strconv.ParseInt(app.VersionCode, 10, 32) // one that a script computes starts again at 1
	data.VersionCode = max(1, code)
	if text, ok := c.Table.Resolve(label, c.Scope()); ok && !strings.HasPrefix(text, "$") {
		data.Label = text
	}
	data.Label = cmp.Or(data.Label, data.Bundle)

	iconRef, _ := res.ParseRef(res.Application(c.Manifests, "android:icon"))
	icon, ext, layered := c.Picture(iconRef)
	if icon == nil {
		icon, ext = []byte(plainIcon), ".svg"
	}
	if layered != "" {
		data.AbilityIcon = "$media:" + layered
	}
	if file := "AppScope/resources/base/media/bundle_icon" + ext; !j.Harmony.Exists(file) {
		j.Harmony.Write(file, icon)
	}
	if !j.Harmony.Exists(".gitignore") {
		j.Harmony.Write(".gitignore", []byte(".hvigor/\n.idea/\n.mig/\nbuild/\nlocal.properties\noh_modules/\n"))
	}
	err := fs.WalkDir(templates, "templates/project", func(name string, entry fs.DirEntry, err error) error {
		file := strings.TrimSuffix(strings.TrimPrefix(name, "templates/project/"), ".tmpl")
		if err != nil || entry.IsDir() || file == ohproject.BuildProfile {
			return err
		}
		return j.create(file, "project/"+file, data)
	})
	if err != nil {
		return err
	}
	_, findings, err := c.Write(j.Harmony)
	for _, finding := range findings {
		if finding.Severity == diag.Error || strings.HasPrefix(finding.Rule, "permission") {
			j.findings = append(j.findings, finding)
		}
	}
	j.note(diag.Note, "resources-converted", "", "the new project has the app's resources and permissions", "mig convert --dry-run lists what was lost")
	j.note(diag.Note, "signing-needed", ohproject.BuildProfile, "a phone installs only signed apps", "in DevEco Studio: File > Project Structure > Signing Configs")
	return err
}

// reference gives a converted resource as configuration files name it, or "".
func (j *job) reference(android string) string {
	ref, _ := res.ParseRef(android)
	if j.Resources.Expression(ref) == "" {
		return ""
	}
	kind, name := j.Resources.Table.HarmonyName(ref)
	return "$" + kind + ":" + name
}

// bundleName fits an application id to HarmonyOS's rule: three or more segments in 7 to 128 bytes.
func bundleName(id string) string {
	segments := strings.FieldsFunc(strings.TrimSuffix(id, ".debug"), func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	name := strings.Join(segments, ".")
	switch {
	case len(segments) < 2 || len(name) > 120:
		return "com.example.app"
	case len(segments) == 2 || len(name) < 7:
		return name + ".app"
	}
	return name
}
