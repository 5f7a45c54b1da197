package migrate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/proc"
	"mig/internal/workspace"
	"mig/inventory"
)

// AddDifferenceRequest describes a departure from Android.
type AddDifferenceRequest struct {
	Unit    string   `json:"unit" jsonschema:"the unit's id"`
	Title   string   `json:"title" jsonschema:"a few words that name the difference"`
	Excuses []string `json:"excuses,omitempty" jsonschema:"the findings that it excuses: each one's key, or a part that only that key has"`
	Covers  []string `json:"covers,omitempty" jsonschema:"keys of the scanned facts that it accounts for"`
	contracts.Account
}

// AcceptDifferenceRequest is a person's consent. No door but the command line offers it.
type AcceptDifferenceRequest struct {
	IDs  []string
	Unit string
	By   string
}

// ListDifferencesRequest asks for the differences of one unit, or of all.
type ListDifferencesRequest struct {
	Unit string `json:"unit,omitempty" jsonschema:"one unit's id; all when empty"`
}

// DifferenceResult lists the differences that an operation was about.
type DifferenceResult struct {
	Differences []ledger.Difference `json:"differences"`
	// Excusable holds the keys of the unit's findings that a difference may name.
	Excusable []string       `json:"excusable,omitempty"`
	Changes   []files.Change `json:"changes,omitempty"`
}

// AddDifference writes a difference's file. It never replaces one.
func AddDifference(ctx context.Context, env Env, req AddDifferenceRequest) (Answer[DifferenceResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[DifferenceResult]{}, err
	}
	difference, err := p.newDifference(req)
	if err != nil {
		return Answer[DifferenceResult]{}, err
	}
	content := difference.Markdown(string(p.Config.Lang))
	changes, err := files.Apply(p.Workspace.Root, []files.Edit{{Path: difference.Path, Content: content}}, false)
	notes := contracts.ParseDifference(difference.Path, content).Problems
	for i := range notes {
		notes[i].Severity, notes[i].Fix = diag.Warning, "it excuses nothing until every part is written"
	}
	added := ledger.Difference{ID: difference.ID, Unit: difference.Unit, Kind: ledger.Written, Title: difference.Title, Digest: difference.Digest()}
	return answer(DifferenceResult{Differences: []ledger.Difference{added}, Changes: changes}, notes), err
}

func (p *Project) newDifference(req AddDifferenceRequest) (*contracts.Difference, error) {
	const mostWords, mostRunes = 6, 40
	unit, err := p.Unit(req.Unit)
	if err != nil {
		return nil, err
	}
	words := inventory.Words(req.Title)
	if len(words) == 0 {
		return nil, diag.Inputf("%s: a difference needs a title", unit.ID)
	}
	slug := []rune(strings.Join(words[:min(mostWords, len(words))], "-"))
	d := &contracts.Difference{ID: unit.ID + "-" + string(slug[:min(mostRunes, len(slug))]), Unit: unit.ID, Title: req.Title, Covers: req.Covers, Account: req.Account}
	d.Path = workspace.DifferencesDir + "/" + d.ID + ".md"
	if slices.ContainsFunc(p.Differences, func(other *contracts.Difference) bool { return strings.EqualFold(other.ID, d.ID) }) {
		return nil, diag.Inputf("%s exists; edit it, or choose another title", d.Path)
	}
	for _, pattern := range req.Covers {
		if !slices.ContainsFunc(unit.Android.Facts, func(f inventory.Fact) bool { return contracts.MatchesAny([]string{pattern}, f.Key()) }) {
			return nil, diag.Inputf("%s has no fact %q; its contract lists them", unit.ID, pattern)
		}
	}
	keys := excusableKeys(unit)
	for _, part := range req.Excuses {
		named := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !strings.Contains(key, part) })
		if slices.Contains(named, part) {
			named = []string{part}
		}
		if len(named) != 1 {
			return nil, diag.Inputf("%s: %q names %d findings that can be excused, and must name one; a failed build, step or test and a crash cannot be. There are:\n  %s",
				unit.ID, part, len(named), cmp.Or(strings.Join(keys, "\n  "), "none"))
		}
		d.Excuses = append(d.Excuses, named[0])
	}
	return d, nil
}

// ListDifferences lists differences, written and implied.
func ListDifferences(ctx context.Context, env Env, req ListDifferencesRequest) (Answer[DifferenceResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[DifferenceResult]{}, err
	}
	if req.Unit == "" {
		return answer(DifferenceResult{Differences: append([]ledger.Difference{}, p.AllDifferences()...)}, nil), nil
	}
	unit, err := p.Unit(req.Unit)
	if err != nil {
		return Answer[DifferenceResult]{}, err
	}
	return answer(DifferenceResult{Differences: append([]ledger.Difference{}, unit.Differences...), Excusable: excusableKeys(unit)}, nil), nil
}

// AcceptDifference stores a person's acceptance of differences as they read now.
func AcceptDifference(ctx context.Context, env Env, req AcceptDifferenceRequest) (Answer[DifferenceResult], error) {
	if insideAgent() {
		return Answer[DifferenceResult]{}, diag.Inputf("only a person accepts a difference, from their own terminal, and this is an agent's; leave it conditional and go on")
	}
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[DifferenceResult]{}, err
	}
	chosen, err := p.chooseDifferences(req)
	if err != nil {
		return Answer[DifferenceResult]{}, err
	}
	if req.By == "" {
		name, _ := proc.Git{Runner: env.Runner, Dir: p.Workspace.Root}.Output(ctx, "config", "user.name")
		if req.By = strings.TrimSpace(name); req.By == "" {
			return Answer[DifferenceResult]{}, diag.Inputf("git does not know your name; pass --by NAME")
		}
	}
	var acceptances []evidence.Acceptance
	for i, d := range chosen {
		if d.AcceptedBy == "" {
			chosen[i].AcceptedBy = req.By
			acceptances = append(acceptances, evidence.Acceptance{Unit: d.Unit, Difference: d.ID, Digest: d.Digest, Findings: d.Findings, By: req.By, Date: time.Now().Format(time.DateOnly)})
		}
	}
	changes, err := p.Store.Accept(acceptances)
	return answer(DifferenceResult{Differences: chosen, Changes: changes}, nil), err
}

func (p *Project) chooseDifferences(req AcceptDifferenceRequest) ([]ledger.Difference, error) {
	if (req.Unit == "") == (len(req.IDs) == 0) {
		return nil, diag.Inputf("name the differences to accept, or pass --unit; mig difference list shows them")
	}
	chosen := []ledger.Difference{}
	if req.Unit != "" {
		unit, err := p.Unit(req.Unit)
		if err != nil {
			return nil, err
		}
		return append(chosen, unit.Differences...), nil
	}
	all := p.AllDifferences()
	for _, id := range req.IDs {
		i := slices.IndexFunc(all, func(d ledger.Difference) bool { return d.ID == id })
		if i < 0 {
			return nil, diag.Inputf("no complete difference is named %q; mig difference list shows them, and mig check what is incomplete", id)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
