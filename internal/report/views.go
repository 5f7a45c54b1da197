// Package report owns the views of a ledger: three Markdown files and an HTML
// page. They are written for readers, and never read back.
package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/workspace"
)

// Views returns the status ledger, the difference log and the migration report.
// They hold no time, so they change only when a verdict does.
func Views(l *ledger.Ledger) []files.Edit {
	var edits []files.Edit
	for _, view := range []struct {
		path  string
		write func(*writer)
	}{
		{workspace.StatusView, (*writer).status},
		{workspace.DifferenceView, (*writer).differences},
		{workspace.ReportView, (*writer).report},
	} {
		w := &writer{Ledger: l}
		w.line("<!-- %s -->", w.say("Written by mig report. Editing it changes no status; after a merge conflict, run mig report.", "由 mig report 生成。修改本文件不会改变任何状态；合并冲突后重新运行 mig report。"))
		view.write(w)
		edits = append(edits, files.Edit{Path: view.path, Content: []byte(strings.TrimSuffix(w.out.String(), "\n"))})
	}
	return edits
}

type writer struct {
	*ledger.Ledger
	out strings.Builder
}

func (w *writer) say(en, zh string) string {
	return contracts.Phrase{En: en, Zh: zh}.In(string(w.Config.Lang))
}

func (w *writer) line(format string, args ...any) {
	w.out.WriteString(strings.TrimSuffix(fmt.Sprintf(format, args...), "\n") + "\n\n")
}

func (w *writer) table(rows [][]string, header ...string) {
	if len(rows) == 0 {
		w.line("%s", w.say("None.", "无。"))
		return
	}
	w.line("%s", markdown.Table(header, rows))
}

func (w *writer) counts() {
	var rows [][]string
	for _, count := range w.Counts() {
		rows = append(rows, []string{count.Status.In(string(w.Config.Lang)), fmt.Sprint(count.Units)})
	}
	w.table(rows, w.say("Status", "状态"), w.say("Units", "数量"))
}

func (w *writer) units(units []*ledger.Unit) {
	var rows [][]string
	for _, u := range units {
		name := markdown.Escape(u.ID)
		if u.Contract != nil {
			name = link(u.ID, u.Contract.Path)
		}
		// An outage is this machine's, and does not belong in a committed file.
		reasons := slices.DeleteFunc(slices.Clone(u.Reasons), func(reason string) bool { return reason == u.Outage })
		var harmony []string
		for _, file := range u.HarmonyFiles {
			harmony = append(harmony, markdown.Code(path.Base(file)))
		}
		rows = append(rows, []string{
			name, string(u.Kind), markdown.Code(u.Android.Symbol), strings.Join(harmony, ", "),
			u.Status.In(string(w.Config.Lang)), string(u.Reviewer), markdown.Escape(strings.Join(reasons, "; ")),
		})
	}
	w.table(rows, w.say("Unit", "单元"), w.say("Kind", "类型"), "Android", "HarmonyOS", w.say("Status", "状态"), w.say("Review by", "审查者"), w.say("Why", "原因"))
}

func (w *writer) status() {
	w.line("# %s", w.say("Migration status", "迁移状态"))
	w.counts()
	w.units(w.Units)
}

func (w *writer) acceptance(d ledger.Difference) string {
	return cmp.Or(markdown.Escape(d.AcceptedBy), w.say("**not accepted**", "**未接受**"))
}

func (w *writer) differenceTable(differences []ledger.Difference) {
	var rows [][]string
	for _, d := range differences {
		rows = append(rows, []string{markdown.Code(d.ID), string(d.Kind), markdown.Escape(d.Title), w.acceptance(d)})
	}
	w.table(rows, w.say("Difference", "差异"), w.say("Kind", "类型"), w.say("What", "内容"), w.say("Accepted by", "接受者"))
}

func (w *writer) differences() {
	w.line("# %s", w.say("Difference log", "差异记录"))
	all := w.AllDifferences()
	w.differenceTable(all)
	for _, d := range all {
		if d.Written == nil {
			continue
		}
		w.line("## %s", link(d.Unit+": "+d.Title, d.Written.Path))
		var items strings.Builder
		for _, part := range d.Written.Parts() {
			fmt.Fprintf(&items, "- **%s**: %s\n", part.Heading.In(string(w.Config.Lang)), markdown.Escape(*part.Text))
		}
		for _, key := range slices.Concat(d.Written.Excuses, d.Written.Covers) {
			fmt.Fprintf(&items, "- **%s**: %s\n", w.say("Excuses", "豁免"), markdown.Code(key))
		}
		w.line("%s", items.String())
	}
}

func (w *writer) report() {
	w.line("# %s", w.say("Migration report", "迁移报告"))
	open, forAPerson := w.Open(), w.ForAPerson()
	if len(w.Unfinished())+len(forAPerson) == 0 {
		w.line(w.say("All %d units are done, independently reviewed, and their differences accepted.", "全部 %d 个单元已完成并经独立审查，差异均已接受。"), len(w.Units))
	} else {
		w.line(w.say("**Not ready for release.** %d of %d units are done, and %d things need a person.", "**尚不能发布。** 已完成 %d 个单元（共 %d 个），%d 项需要人工处理。"), len(w.Units)-len(open), len(w.Units), len(forAPerson))
	}
	w.counts()
	w.line("## %s", w.say("Needs a person", "需要人工处理"))
	w.findings(forAPerson)
	w.line("## %s", w.say("Not done", "未完成"))
	w.units(open)
	w.line("## %s", w.say("Differences, masks and tolerances", "差异、遮罩与容差"))
	w.differenceTable(w.AllDifferences())
	w.line("## %s", w.say("Left out of the scope", "已排除的单元"))
	var rows [][]string
	for _, excluded := range w.Excluded {
		rows = append(rows, []string{markdown.Escape(excluded.Unit), markdown.Escape(excluded.Reason)})
	}
	w.table(rows, w.say("Unit", "单元"), w.say("Reason", "原因"))
	w.line("## %s", w.say("Done", "已完成"))
	w.units(slices.DeleteFunc(slices.Clone(w.Units), func(u *ledger.Unit) bool { return !u.Status.Done() }))
}

func (w *writer) findings(findings []diag.Finding) {
	var rows [][]string
	for _, f := range findings {
		rows = append(rows, []string{markdown.Escape(f.Message), markdown.Code(f.Fix)})
	}
	w.table(rows, w.say("What", "内容"), w.say("Command", "命令"))
}

// link leads from a view to another file of the migration folder.
func link(text, file string) string {
	return "[" + markdown.Escape(text) + "](" + escapePath(strings.TrimPrefix(file, workspace.MigrationDir+"/")) + ")"
}
