package migrate

import (
	"context"

	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/report"
	"mig/internal/workspace"
)

// ReportRequest asks for the views to be written.
type ReportRequest struct{}

// ReportResult says what was written.
type ReportResult struct {
	Changes []files.Change `json:"changes"`
	HTML    string         `json:"html"`
	Counts  []ledger.Count `json:"counts"`
}

// Report writes the Markdown views and the HTML page.
func Report(ctx context.Context, env Env, _ ReportRequest) (Answer[ReportResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[ReportResult]{}, err
	}
	page, err := report.HTML(p.Ledger, p.Store.Screenshot)
	if err == nil {
		err = p.Workspace.WriteScratch(files.Edit{Path: workspace.HTMLReport, Content: page})
	}
	if err != nil {
		return Answer[ReportResult]{}, err
	}
	changes, err := p.WriteViews()
	return answer(ReportResult{changes, workspace.HTMLReport, p.Counts()}, nil), err
}

// WriteViews brings the committed Markdown views up to date.
func (p *Project) WriteViews() ([]files.Change, error) {
	return files.Apply(p.Workspace.Root, report.Views(p.Ledger), false)
}
