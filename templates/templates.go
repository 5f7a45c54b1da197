// Package templates owns the words that mig init gives to agents, in English and
// Chinese. Each language's folder has the same files.
package templates

import (
	"bytes"
	"embed"
	"path"
	"text/template"
)

//go:embed en zh shared
var sources embed.FS

// Facts are what a text may say about its project. The plugin serves any project, and has none.
type Facts struct {
	// Profile is migration, android, harmony or other.
	Profile string
	// Android is the Android project's folder, written as Markdown code.
	Android string
	// Dir is the project's folder below the repository's top, and Checkout that of an
	// Android project in another repository. Both are YAML strings; Checkout may be empty.
	Dir, Checkout string
}

// Render fills in a file, named like en/AGENTS.md. The files are part of the
// program, so a fault in one is a bug.
func Render(name string, facts Facts) []byte {
	// These marks leave GitHub's ${{ }} and ArkTS's braces alone.
	parsed := template.Must(template.New("").Delims("<%", "%>").ParseFS(sources, name))
	var out bytes.Buffer
	if err := parsed.ExecuteTemplate(&out, path.Base(name), facts); err != nil {
		panic(err)
	}
	// A checkout on Windows may have changed the line ends before they were embedded.
	return bytes.ReplaceAll(out.Bytes(), []byte("\r\n"), []byte("\n"))
}
