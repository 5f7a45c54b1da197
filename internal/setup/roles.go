package setup

import (
	"bytes"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"mig/internal/markdown"
	"mig/internal/ohproject"
)

// skills are named for what they do, since Codex shows a model their names alone.
func (p Project) skills(dir string) (targets []target) {
	names := []string{"mig-plan-execute-evaluate", "mig-review", "mig-fix-build", "mig-record-module-knowledge"}
	if p.Profile == Migration {
		names = append(names, "mig-migrate-page", "mig-migrate-feature")
	}
	for _, name := range names {
		targets = append(targets, wholeFile(dir+"/"+name+"/SKILL.md", p.render("skills/"+name+".md")))
	}
	return targets
}

func (h Host) skillsDir() string {
	if h == Claude {
		return ".claude/skills"
	}
	return ".agents/skills"
}

// A role is a subagent. Its template is in Claude Code's form, and the others' are made from that.
type role struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	ReadOnly    bool   `yaml:"readonly"`
}

func (p Project) roles(host Host, dir string) (targets []target) {
	for _, name := range []string{"mig-planner", "mig-generator", "mig-tester", "mig-reviewer"} {
		text := slices.Concat(p.render("agents/"+name+".md"), []byte("\n"), p.render("agents/hand-off.md"))
		var r role
		front, prompt, _ := bytes.Cut(text, []byte("\n---\n"))
		if err := yaml.Unmarshal(front, &r); err != nil {
			panic(err) // the templates are part of the program
		}
		// The other hosts limit a role only by sandbox. The tester's builds must write, and so must mig review.
		r.ReadOnly = name == "mig-planner" || name == "mig-reviewer" && p.Profile != Migration

		file := dir + "/" + name + ".md"
		switch host {
		case Codex:
			sandbox := "workspace-write"
			if r.ReadOnly {
				sandbox = "read-only"
			}
			file, text = dir+"/"+name+".toml", fmt.Appendf(nil, "name = %q\ndescription = %s\nsandbox_mode = %q\ndeveloper_instructions = '''%s'''\n",
				r.Name, ohproject.JSON(r.Description), sandbox, prompt)
		case Cursor:
			text = append([]byte(markdown.FrontMatter(r)), prompt...)
		}
		targets = append(targets, wholeFile(file, text))
	}
	return targets
}
