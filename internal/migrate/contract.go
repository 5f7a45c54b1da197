package migrate

import (
	"context"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/workspace"
)

// ContractRequest asks for contracts to be drafted or refreshed.
type ContractRequest struct {
	Unit   string `json:"unit,omitempty" jsonschema:"the unit's id"`
	All    bool   `json:"all,omitempty" jsonschema:"every unit instead of one"`
	DryRun bool   `json:"dry_run,omitempty" jsonschema:"list the changes and make none"`
}

// ContractResult lists the files that changed.
type ContractResult struct {
	Changes []files.Change `json:"changes"`
}

// Contract drafts the contracts that are missing, and refreshes the generated
// block of the others. For one unit, its findings are what is left to write.
func Contract(ctx context.Context, env Env, req ContractRequest) (Answer[ContractResult], error) {
	if (req.Unit == "") != req.All {
		return Answer[ContractResult]{}, diag.Inputf("name one unit, or pass --all")
	}
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[ContractResult]{}, err
	}
	units := p.Units
	if !req.All {
		unit, err := p.Unit(req.Unit)
		if err != nil {
			return Answer[ContractResult]{}, err
		}
		units = []*ledger.Unit{unit}
	}

	var (
		edits    []files.Edit
		findings []diag.Finding
	)
	for _, unit := range units {
		edit, notes, err := p.contractEdit(unit)
		if err != nil {
			return Answer[ContractResult]{}, err
		}
		edits, findings = append(edits, edit), append(findings, notes...)
		if !req.All {
			findings = append(findings, leftToWrite(unit, edit)...)
		}
	}
	changes, err := files.Apply(p.Workspace.Root, edits, req.DryRun)
	return answer(ContractResult{changes}, findings), err
}

// ContractPath is where a unit's contract is, or will be.
func ContractPath(unit *ledger.Unit) string {
	switch {
	case unit.Contract != nil:
		return unit.Contract.Path
	case unit.Kind == contracts.Feature:
		return workspace.FeaturesDir + "/" + unit.ID + ".md"
	default:
		return workspace.PagesDir + "/" + unit.ID + ".md"
	}
}

func (p *Project) contractEdit(unit *ledger.Unit) (files.Edit, []diag.Finding, error) {
	edit := files.Edit{Path: ContractPath(unit)}
	subject := contracts.Subject{Kind: unit.Kind, Unit: unit.Android, Android: p.Inventory.Android, Harmony: unit.Pair, Flows: p.Flows, Lang: string(p.Config.Lang)}
	if unit.Contract == nil {
		edit.Content = contracts.Draft(edit.Path, subject)
		return edit, nil, nil
	}
	old, err := files.Read(p.Workspace.Path(edit.Path), files.MaxText)
	if err != nil {
		return edit, nil, err
	}
	var notes []diag.Finding
	if edit.Content, err = contracts.Refresh(old, subject); err != nil {
		notes = append(notes, diag.Finding{
			Rule: "block-left-alone", Severity: diag.Warning, File: edit.Path, Unit: unit.ID,
			Message: "not refreshed: the file " + err.Error(), Fix: "move your text out of the block, and restore the block from git",
		})
	}
	return edit, notes, nil
}

func leftToWrite(unit *ledger.Unit, edit files.Edit) (notes []diag.Finding) {
	problems := unit.Problems
	if unit.Contract == nil {
		problems = contracts.Parse(edit.Path, edit.Content).Check(unit.Kind, unit.Android.Facts, nil)
	}
	for _, problem := range problems {
		problem.Severity = diag.Note
		notes = append(notes, problem)
	}
	return notes
}
