package contracts

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/markdown"
)

const androidBlock = "android"

type frontMatter struct {
	Format  int           `yaml:"format"`
	Harmony markdown.List `yaml:"harmony"`
	Draft   string        `yaml:"draft,omitempty"`
}

var (
	reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-z][a-z-]*)[:：] ?(.+)$`) })
	waiver    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:does not apply|doesn['’]t apply|not applicable|n/a|不适用)[ ,:;(]*(?:(?:because|因为|原因是?)(.*))?`)
	})
)

// Parse reads the contract at a slash-separated path, whose name is its unit's
// id. What cannot be read becomes a problem of that contract, and stops no other.
func Parse(file string, content []byte) *Contract {
	c := &Contract{Path: file, Unit: strings.TrimSuffix(path.Base(file), path.Ext(file))}
	var front frontMatter
	doc, err := parseDocument(file, content, &front, &front.Format)
	if err != nil {
		c.Problems = append(c.Problems, unreadable("contract-syntax", file, err))
		return c
	}
	for _, source := range front.Harmony {
		c.Harmony = append(c.Harmony, path.Clean(strings.ReplaceAll(source, `\`, "/")))
	}
	c.readSections(doc)
	c.Untouched = len(c.Problems) == 0 && front.Draft == c.Digest()
	return c
}

// ParseFlows reads the file of sub-flows that all contracts share.
func ParseFlows(file string, content []byte) *Contract {
	c := &Contract{Path: file}
	doc, err := markdown.Parse(file, content)
	if err != nil {
		c.Problems = append(c.Problems, unreadable("contract-syntax", file, err))
		return c
	}
	c.readSections(doc)
	return c
}

func parseDocument[T any](file string, content []byte, front *T, format *int) (*markdown.Document, error) {
	doc, err := markdown.Parse(file, content, androidBlock)
	if err == nil {
		err = markdown.DecodeFrontMatter(file, doc, front)
	}
	if *format > Format {
		err = diag.Inputf("%s:2: it has format %d, and this mig reads up to %d; upgrade mig", file, *format, Format)
	}
	return doc, err
}

// unreadable moves the place that starts an error's text into the finding's fields.
func unreadable(rule, file string, err error) diag.Finding {
	finding := diag.Finding{Rule: rule, Severity: diag.Error, File: file, Message: err.Error()}
	if _, scanErr := fmt.Sscanf(strings.TrimPrefix(finding.Message, file), ":%d:", &finding.Line); scanErr == nil {
		finding.Message = strings.TrimPrefix(finding.Message, fmt.Sprintf("%s:%d: ", file, finding.Line))
	}
	return finding
}

func (c *Contract) readSections(doc *markdown.Document) {
	current, level := Other, 0
	for _, part := range doc.Sections {
		if known, ok := words().sections[markdown.Fold(part.Title)]; ok {
			current, level = known, part.Level
		} else if part.Level <= level {
			current, level = Other, 0
		}
		for i, item := range part.Items {
			hasChildren := i+1 < len(part.Items) && part.Items[i+1].Depth > item.Depth
			c.Requirements = append(c.Requirements, readRequirement(current, item, hasChildren))
		}
		for _, fence := range part.Fences {
			isYAML := fence.Lang == "yaml" || fence.Lang == "yml"
			if isYAML && strings.Contains(string(fence.Body), "steps") || current == Scenarios && (isYAML || fence.Lang == "") {
				c.readScenario(fence)
			}
		}
	}
}

func (c *Contract) readScenario(fence markdown.Fence) {
	scenario, err := device.ParseScenario(markdown.FoldKeys(fence.Body))
	problem := diag.Finding{Rule: "scenario-syntax", Severity: diag.Error, File: c.Path, Line: fence.Line}
	var placed *device.ScenarioError
	switch {
	case errors.As(err, &placed):
		problem.Line, problem.Message = fence.Line+max(placed.Line, 1)-1, placed.Message
	case err != nil:
		problem.Message = err.Error()
	case slices.ContainsFunc(c.Scenarios, func(s Scenario) bool { return s.State == scenario.State && s.Flow == scenario.Flow }):
		problem.Message = fmt.Sprintf("a second scenario is named %q", scenario.State+scenario.Flow)
	default:
		c.Scenarios = append(c.Scenarios, Scenario{scenario, fence.Line})
		return
	}
	c.Problems = append(c.Problems, problem)
}

func readRequirement(section Section, item markdown.Item, hasChildren bool) Requirement {
	r := Requirement{Section: section, Text: item.Text, Line: item.Line}
	prose := item.Text
	for _, code := range item.Code {
		match := reference().FindStringSubmatch(code)
		if match == nil {
			continue
		}
		prose = strings.Replace(prose, code, "", 1)
		switch kind, name := match[1], match[2]; kind {
		case "scenario":
			r.Scenarios = append(r.Scenarios, name)
		case "test":
			r.Tests = append(r.Tests, name)
		default:
			r.Covers = append(r.Covers, kind+":"+name)
		}
	}
	prose = width.Fold.String(prose)
	if label, rest, ok := strings.Cut(prose, ":"); ok {
		if r.Topic = words().topics[markdown.Fold(strings.ReplaceAll(label, "`", ""))]; r.Topic != "" {
			prose = rest
		}
	}
	prose = strings.TrimLeftFunc(prose, func(c rune) bool { return !isWordly(c) })

	r.AsDrafted = words().stock[meaningOf(strings.ReplaceAll(prose, "`", ""))]
	reason := waiver().FindStringSubmatch(strings.ToLower(prose))
	switch {
	case isUnwritten(prose):
		r.Open = "is still to be written"
	case prose == "" && !hasChildren && len(r.Scenarios)+len(r.Tests) == 0:
		r.Open = "says nothing"
	case reason != nil && !IsSubstantial(reason[1]):
		r.Open = `gives no reason; write "does not apply, because…"`
	case reason != nil:
		r.Waived = true
	}
	return r
}

func isUnwritten(prose string) bool {
	return slices.ContainsFunc([]string{"TODO", "TBD", "待填写", "待补充"}, func(mark string) bool { return strings.HasPrefix(prose, mark) })
}

// IsSubstantial tells an explanation from a token such as "ok", in either language.
func IsSubstantial(text string) bool {
	weight := 0
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			weight += 3
		} else if isWordly(r) {
			weight++
		}
	}
	return weight >= 10
}

func isWordly(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// meaningOf drops what an editor, a formatter or a Chinese keyboard may change:
// spacing, emphasis and the punctuation of sentences.
func meaningOf(text string) string {
	runes := []rune(width.Fold.String(text))
	kept := runes[:0:0]
	for i, r := range runes {
		decimalPoint := (r == '.' || r == '。') && i+1 < len(runes) && unicode.IsDigit(runes[i+1])
		wildcard := r == '*' && i+1 < len(runes) && runes[i+1] == '`'
		switch {
		case decimalPoint:
			kept = append(kept, '.')
		case wildcard || 'a' <= r && r <= 'z' || !unicode.IsSpace(r) && !strings.ContainsRune(".,:;*_\\'\"。、“”‘’", r):
			kept = append(kept, r)
		}
	}
	return string(kept)
}
