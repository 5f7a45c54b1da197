package hook

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/hook/guard"
	"mig/internal/hook/shell"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/workspace"
)

const (
	mostFindings  = 20
	formatTimeout = 20 * time.Second
)

// afterTool tells the agent what is wrong with the files that it just changed.
func (c *call) afterTool(ctx context.Context) string {
	edited := c.editedFiles()
	if len(edited) == 0 {
		return ""
	}
	var notes []string
	if c.on(workspace.GuardFormat) {
		notes = c.format(ctx, edited)
	}
	if c.on(workspace.GuardLint) {
		answer, err := migrate.Lint(ctx, c.env.Env, migrate.LintRequest{Paths: edited})
		notes = append(notes, report("mig lint", answer.Findings, err))
	}
	if c.on(workspace.GuardCheck) {
		answer, err := migrate.Check(ctx, c.env.Env, migrate.CheckRequest{Paths: edited})
		notes = append(notes, report("mig check", answer.Findings, err))
	}
	if i := slices.IndexFunc(edited, isGradleFile); i >= 0 && c.on(workspace.GuardProguard) {
		notes = append(notes, edited[i]+" changed. If a dependency, minifyEnabled or a class used by reflection, JNI or serialisation came with it, "+
			"update the ProGuard/R8 keep rules: a debug build does not show what the shrinker removes.")
	}
	if slices.ContainsFunc(edited, guard.IsSettings) {
		c.audit("")
	}
	return paragraphs(notes...)
}

// editedFiles lists the project's files that the tool wrote, relative to it.
func (c *call) editedFiles() (edited []string) {
	script := c.script()
	// Codex reports such a patch a second time, as an edit.
	if slices.ContainsFunc(script.Calls, func(call shell.Call) bool { return call.Name == "apply_patch" }) {
		return nil
	}
	root, _ := filepath.EvalSymlinks(c.w.Root)
	for _, change := range script.Changes {
		real, _ := filepath.EvalSymlinks(change.Path)
		name, _ := filepath.Rel(root, real)
		if info, err := os.Stat(real); err == nil && info.Mode().IsRegular() && filepath.IsLocal(name) {
			edited = append(edited, filepath.ToSlash(name))
		}
	}
	slices.Sort(edited)
	return slices.Compact(edited)
}

func isGradleFile(name string) bool {
	return strings.HasSuffix(name, ".gradle") || strings.HasSuffix(name, ".gradle.kts") || path.Base(name) == "libs.versions.toml"
}

// format gives each file to the first formatter that covers it.
func (c *call) format(ctx context.Context, edited []string) (notes []string) {
	ktlint := workspace.Formatter{Files: []string{"*.kt", "*.kts"}, Run: []string{"ktlint", "--format"}}
	for _, formatter := range append(slices.Clip(c.w.Config.Hooks.Formatters), ktlint) {
		var covered []string
		edited = slices.DeleteFunc(slices.Clone(edited), func(name string) bool {
			if formatter.Files.Match(name) {
				covered = append(covered, c.w.Path(name))
			}
			return formatter.Files.Match(name)
		})
		if len(covered) > 0 {
			notes = append(notes, c.runFormatter(ctx, formatter.Run, covered))
		}
	}
	return notes
}

func (c *call) runFormatter(ctx context.Context, run, paths []string) string {
	program := run[0]
	if strings.ContainsAny(program, `/\`) {
		program = c.w.Path(program)
	}
	program, installed := proc.Find(program)
	if !installed {
		return ""
	}
	contents := func() (all []byte) {
		for _, file := range paths {
			content, _ := files.Read(file, files.MaxText)
			all = append(all, content...)
		}
		return all
	}
	before := contents()
	output, err := c.env.Runner.Run(ctx, proc.Command{Path: program, Args: slices.Concat(run[1:], paths), Dir: c.w.Root, Timeout: formatTimeout})
	note := ""
	if !bytes.Equal(before, contents()) {
		note = run[0] + " reformatted what you wrote; read it again before your next edit."
	}
	switch {
	case err != nil:
		return paragraphs(note, err.Error())
	case output.Exit != 0:
		return paragraphs(note, run[0]+" reports:\n"+clip(output.Text(), mostContext/4))
	}
	return note
}

// report gives the errors and warnings of a check, or says that it did not run.
func report(check string, findings []diag.Finding, err error) string {
	if err != nil {
		return fmt.Sprintf("%s could not run: %v", check, err)
	}
	findings = slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return f.Severity == diag.Note })
	if len(findings) == 0 {
		return ""
	}
	diag.SortBySeverity(findings)
	lines := []string{check + " found:"}
	for _, finding := range findings[:min(len(findings), mostFindings)] {
		lines = append(lines, strings.TrimSuffix(finding.String()+"\n    fix: "+finding.Fix, "\n    fix: "))
	}
	if len(findings) > mostFindings {
		lines = append(lines, fmt.Sprintf("and %d more; run %s", len(findings)-mostFindings, check))
	}
	return strings.Join(lines, "\n")
}
