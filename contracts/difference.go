package contracts

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/markdown"
)

// A Difference is a departure from Android that someone chose and wrote down.
type Difference struct {
	ID    string `json:"id"` // its file's name
	Path  string `json:"path"`
	Unit  string `json:"unit"`
	Title string `json:"title"`
	// Excuses holds the keys of the exact findings that it excuses.
	Excuses []string `json:"excuses,omitempty"`
	// Covers holds patterns of the scanned facts that it accounts for.
	Covers []string `json:"covers,omitempty"`
	Account
	// Problems make it excuse nothing until they are mended.
	Problems []diag.Finding `json:"problems,omitempty"`
}

// An Account is the explanation of a difference.
type Account struct {
	Android  string `json:"android,omitempty" jsonschema:"what Android does"`
	Harmony  string `json:"harmony,omitempty" jsonschema:"what HarmonyOS does"`
	Reason   string `json:"reason,omitempty" jsonschema:"why they differ"`
	Impact   string `json:"impact,omitempty" jsonschema:"what the user notices"`
	Decision string `json:"decision,omitempty" jsonschema:"what was decided"`
	FollowUp string `json:"follow_up,omitempty" jsonschema:"what is left to do, or none"`
}

// An AccountPart is one heading of a difference with its text.
type AccountPart struct {
	Heading Phrase
	Text    *string
}

// Parts returns the six parts in their order.
func (a *Account) Parts() []AccountPart {
	return []AccountPart{
		{Phrase{"Android behaviour", "Android 行为"}, &a.Android},
		{Phrase{"HarmonyOS behaviour", "鸿蒙行为"}, &a.Harmony},
		{Phrase{"Reason", "原因"}, &a.Reason},
		{Phrase{"Impact", "影响"}, &a.Impact},
		{Phrase{"Decision", "决定"}, &a.Decision},
		{Phrase{"Follow-up", "后续"}, &a.FollowUp},
	}
}

type differenceFrontMatter struct {
	Format  int           `yaml:"format"`
	Unit    string        `yaml:"unit"`
	Excuses markdown.List `yaml:"excuses"`
	Covers  markdown.List `yaml:"covers,omitempty"`
}

// FindingKey is the name by which a difference excuses a finding.
func FindingKey(f diag.Finding) string {
	key := f.Rule + " " + cmp.Or(f.Subject, f.Message)
	if f.State != "" {
		key = f.State + ": " + key
	}
	return screen.FoldSpace(key)
}

// ParseDifference reads the difference at a slash-separated path.
func ParseDifference(file string, content []byte) *Difference {
	d := &Difference{ID: strings.TrimSuffix(path.Base(file), path.Ext(file)), Path: file}
	var front differenceFrontMatter
	doc, err := parseDocument(file, content, &front, &front.Format)
	d.Unit, d.Excuses, d.Covers = front.Unit, front.Excuses, front.Covers
	if err != nil {
		d.Problems = append(d.Problems, unreadable("difference-syntax", file, err))
		return d
	}
	if len(doc.Sections) > 1 {
		d.Title = markdown.Plain(doc.Sections[1].Title)
	}
	for _, part := range d.Parts() {
		i := slices.IndexFunc(doc.Sections, func(s markdown.Section) bool {
			title := strings.Replace(markdown.Fold(s.Title), "behavior", "behaviour", 1)
			return title == markdown.Fold(part.Heading.En) || title == markdown.Fold(part.Heading.Zh)
		})
		if i >= 0 {
			under := doc.Under(i)
			*part.Text = markdown.Plain(strings.Join(doc.Lines[under[0].Line:under[len(under)-1].End], "\n"))
		}
		if *part.Text == "" || isUnwritten(*part.Text) {
			d.Problems = append(d.Problems, diag.Finding{
				Rule: "difference-incomplete", Severity: diag.Error, File: file, Unit: d.Unit,
				Message: fmt.Sprintf("%q is still to be written", part.Heading.En),
			})
		}
	}
	return d
}

// Markdown writes the difference as a file, with a mark where a part is missing.
func (d *Difference) Markdown(lang string) []byte {
	var out strings.Builder
	out.WriteString(markdown.FrontMatter(differenceFrontMatter{Format, d.Unit, d.Excuses, d.Covers}))
	fmt.Fprintf(&out, "\n# %s\n", markdown.Escape(d.Title))
	for _, part := range d.Parts() {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n", part.Heading.In(lang), cmp.Or(markdown.Escape(*part.Text), "TODO"))
	}
	return []byte(out.String())
}

// Digest covers all that a person accepts: what it says, and what it excuses.
func (d *Difference) Digest() string {
	parts := slices.Concat([]string{d.Unit}, slices.Sorted(slices.Values(d.Excuses)), slices.Sorted(slices.Values(d.Covers)))
	for _, part := range d.Parts() {
		parts = append(parts, meaningOf(*part.Text))
	}
	return files.Digest([]byte(strings.Join(parts, "\x00")))
}
