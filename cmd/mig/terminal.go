package main

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/fatih/color"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"mig/internal/diag"
	"mig/internal/ledger"
	"mig/internal/migrate"
)

// Package color paints only on a terminal, and not when NO_COLOR is set.

func paintFinding(f diag.Finding) string {
	colours := map[diag.Severity]color.Attribute{diag.Error: color.FgRed, diag.Warning: color.FgYellow, diag.Note: color.Faint}
	f.Severity = diag.Severity(color.New(colours[f.Severity]).Sprint(f.Severity))
	return f.String()
}

func paintStatus(status ledger.Status) string {
	colours := map[ledger.Status]color.Attribute{
		ledger.Todo: color.Faint, ledger.Contracting: color.FgMagenta, ledger.Migrating: color.FgBlue, ledger.Failed: color.FgRed,
		ledger.Unverified: color.FgYellow, ledger.Reviewing: color.FgCyan, ledger.Conditional: color.FgHiGreen, ledger.Passed: color.FgGreen,
	}
	return color.New(colours[status]).Sprintf("%-12s", status)
}

// A progressView draws a bar on a terminal, and writes plain lines to a log.
type progressView struct {
	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

func (v *progressView) show(to io.Writer, progress migrate.Progress) {
	v.mu.Lock()
	defer v.mu.Unlock()
	file, isFile := to.(*os.File)
	switch {
	case progress.Total == 0:
		v.erase()
		fmt.Fprintln(to, progress.Message)
	case !isFile || !term.IsTerminal(int(file.Fd())):
		fmt.Fprintf(to, "[%d/%d] %s\n", progress.Done, progress.Total, progress.Message)
	default:
		if v.bar == nil || v.bar.GetMax() != progress.Total {
			v.bar = progressbar.NewOptions(progress.Total, progressbar.OptionSetWriter(to), progressbar.OptionShowCount(),
				progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish())
		}
		v.bar.Describe(progress.Message)
		_ = v.bar.Set(progress.Done)
	}
}

func (v *progressView) clear() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.erase()
}

func (v *progressView) erase() {
	if v.bar != nil {
		_ = v.bar.Clear()
	}
}
