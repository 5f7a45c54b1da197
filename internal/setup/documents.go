package setup

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"mig/contracts"
	"mig/internal/markdown"
	"mig/internal/ohproject"
	"mig/internal/workspace"
	"mig/inventory"
	"mig/templates"
)

const (
	agentsFile   = "AGENTS.md"
	claudeFile   = "CLAUDE.md"
	workflowFile = ".github/workflows/mig.yml"
)

func (p Project) render(name string) []byte {
	return templates.Render(string(p.Lang)+"/"+name, templates.Facts{Profile: string(p.Profile), Android: markdown.Code(p.Android)})
}

// documents are the files that every host reads.
func (p Project) documents() []target {
	targets := []target{
		{path: agentsFile, part: block{name: "agents", body: string(p.render(agentsFile))}},
		wholeFile(workspace.ProgressFile, p.render("progress.md")),
		wholeFile("docs/adr/template.md", p.render("adr.md")),
	}
	switch p.Profile {
	case Migration:
		return append(targets, p.migrationDocuments()...)
	case Android, Harmony:
		return append(targets, wholeFile(p.Profile.rules(), p.render(path.Base(p.Profile.rules()))))
	default:
		return targets
	}
}

func (p Project) migrationDocuments() (targets []target) {
	const dir = workspace.MigrationDir + "/"
	for _, name := range []string{
		"README.md", "goal.md", "ui-migration-rules.md", "feature-migration-rules.md", "resource-migration-rules.md",
		"data-migration-rules.md", "permission-migration-rules.md", "review-rules.md",
	} {
		targets = append(targets, wholeFile(dir+name, p.render("migration/"+name)))
	}
	for _, kind := range []contracts.Kind{contracts.Page, contracts.Component, contracts.Feature} {
		file := dir + "templates/" + string(kind) + ".md"
		unit := inventory.Unit{ID: "example", Symbol: "Example", Kind: "activity", File: "app/src/main/java/Example.kt"}
		targets = append(targets, wholeFile(file, contracts.Draft(file, contracts.Subject{Kind: kind, Unit: unit, Android: &inventory.App{}, Lang: string(p.Lang)})))
	}
	difference := contracts.Difference{Title: "Example", Unit: "example"}
	targets = append(targets, wholeFile(dir+"templates/difference.md", difference.Markdown(string(p.Lang))))

	for _, name := range []string{"gitattributes", "gitignore"} {
		rules := hashBlock("evidence", string(templates.Render("shared/"+name, templates.Facts{})))
		targets = append(targets, target{path: dir + "." + name, part: evidenceRules{rules, exists(p.Root, workspace.EvidenceDir)}})
	}
	return targets
}

// evidenceRules keep git from changing or leaving out evidence, for as long as there is any.
type evidenceRules struct {
	block
	needed bool
}

func (r evidenceRules) remove(text []byte) ([]byte, error) {
	if r.needed {
		return text, nil
	}
	return r.block.remove(text)
}

// claudeImport is needed because Claude Code reads AGENTS.md only when there is no CLAUDE.md.
type claudeImport struct{ block }

func (c claudeImport) add(text []byte) ([]byte, error) {
	// Git on Windows checks a link out as a file that holds its target.
	if regexp.MustCompile(`(?m)(^|\s)@(\./)?AGENTS\.md(\s|$)`).Match(text) || string(bytes.TrimSpace(text)) == agentsFile {
		return text, nil
	}
	return c.block.add(text)
}

// workflow lies at the repository's top, the only place where GitHub looks.
func (p Project) workflow() target {
	top, prefix, file := p.Root, ".", workflowFile
	if p.Git != nil && p.Git.Prefix != "." {
		top, prefix = p.Git.Top, p.Git.Prefix
		file = ".github/workflows/mig-" + path.Base(prefix) + ".yml"
	}
	facts := templates.Facts{Dir: workflowText(prefix)}
	if android := filepath.Join(resolved(p.Root), p.Android); p.Android != "" && !within(resolved(top), android) {
		facts.Checkout = workflowText(p.Android)
	}
	t := wholeFile(file, templates.Render("shared/workflow.yml", facts))
	t.dir = top
	return t
}

// workflowText is a YAML string in which GitHub finds no expression of the user's.
func workflowText(text string) string {
	return ohproject.JSON(strings.ReplaceAll(text, "${{", "${{ '${{' }}"))
}
