// Package bake turns a project's sources into the program that a simulated phone
// runs, so that editing a source changes the screen. It is no compiler: it knows
// the idioms of the sample pair and a few near them, and skips what it does not know.
package bake

import (
	"fmt"
	"image/color"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mig/internal/files"
	"mig/internal/rig/app"
)

// A Cause says which of the real tools would report a problem, and how.
type Cause int

// The causes.
const (
	Syntax   Cause = iota
	Type           // a name that nothing declares
	Import         // a file that is not there
	Resource       // an unknown resource, or a broken resource file
	AnyType        // arkts-no-any-unknown
	VarWord        // arkts-no-var
)

// A Problem fails a build.
type Problem struct {
	Cause        Cause
	File         string // relative to the project
	Line, Column int
	Message      string
}

// A project is what both platforms' bakers share.
type project struct {
	root      string
	resources map[string]string // by "type.name"
	program   app.Program
	problems  []Problem
}

func newProject(root string) *project {
	return &project{root: root, resources: map[string]string{}, program: app.Program{Links: map[string]string{}}}
}

func (p *project) fail(cause Cause, file string, at token, format string, args ...any) {
	problem := Problem{cause, file, at.line, at.column, fmt.Sprintf(format, args...)}
	if !slices.Contains(p.problems, problem) {
		p.problems = append(p.problems, problem)
	}
}

func (p *project) read(file string) (string, bool) {
	text, err := files.ReadText(filepath.Join(p.root, file))
	return string(text), err == nil
}

// lex gives no tokens for a file that is missing.
func (p *project) lex(file string) tokens {
	text, _ := p.read(file)
	all, problem := lex(text)
	if problem != nil {
		problem.File = file
		p.problems = append(p.problems, *problem)
	}
	return all
}

var endpointPattern = regexp.MustCompile(`^/\w[\w/]*$`)

// notice picks up the launch arguments and the backend that a source names.
func (p *project) notice(source tokens) {
	source.walk(func(rest tokens) {
		switch t := rest[0]; {
		case t.kind != quoted:
		case strings.HasPrefix(t.text, "mig_"):
			p.program.Arguments = append(p.program.Arguments, t.text)
		case strings.HasPrefix(t.text, "https://"):
			p.program.BaseURL = t.text
		case endpointPattern.MatchString(t.text):
			p.program.Endpoint = t.text
		}
	})
}

// number reads the digits that 16dp, 16.dp and 16 start with.
func number(text string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimRight(text, ".dpsvfx"), 64)
	return n
}

func length(text string) app.Length {
	if text == "100%" || text == "match_parent" {
		return app.Fill
	}
	return app.Length(number(text))
}

// colour reads #RRGGBB and #AARRGGBB; anything else is transparent.
func colour(text string) color.NRGBA {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 6 {
		digits = "FF" + digits
	}
	n, _ := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: uint8(n >> 24)}
}

func newElement(kind app.Kind, platformType string) *app.Element {
	isButton := kind == app.Button
	return &app.Element{
		Kind: kind, Type: platformType, FontSize: 16, Color: colour("#000000"),
		CenterX: isButton, CenterY: isButton || kind == app.Input,
	}
}
