package migrate

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/workspace"
	"mig/inventory"
)

// A Project is a migration as it stands on disk, scanned and judged.
type Project struct {
	*ledger.Ledger
	Workspace *workspace.Workspace
	Store     evidence.Store
	// Strays are findings about contract files that no unit can use.
	Strays []diag.Finding
	// ScanFindings name what the scanners could not read.
	ScanFindings []diag.Finding
}

// Open loads the migration that env.Dir is in.
func Open(ctx context.Context, env Env) (*Project, error) {
	w, err := workspace.Open(env.Dir)
	if err != nil {
		return nil, err
	}
	if w.AndroidRoot() == "" {
		return nil, diag.Inputf(`%s has no "android", so this is no migration; run mig init --android DIR`, workspace.ConfigFile)
	}
	p := &Project{Workspace: w, Store: evidence.Store{Root: w.Root}}
	state := ledger.Project{Config: w.Config}
	if state.Contracts, p.Strays, err = readContracts(w); err != nil {
		return nil, err
	}
	if state.Inventory, p.ScanFindings, err = scanPair(ctx, w.AndroidRoot(), w.Root, w.Config, bindingsOf(state.Contracts)); err != nil {
		return nil, err
	}
	state.APK, state.Packages = apkDigest(w), packagesDigest(w, state.Inventory.Harmony)
	if err := digestAddedFiles(w, state.Inventory.Android); err != nil {
		return nil, err
	}
	if flows, err := files.ReadText(w.Path(workspace.FlowsFile)); err == nil {
		state.Flows = contracts.ParseFlows(workspace.FlowsFile, flows)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if state.Differences, err = readMarkdown(w, workspace.DifferencesDir, contracts.ParseDifference); err != nil {
		return nil, err
	}
	return p, p.judge(ctx, state)
}

// rejudge reads the evidence again, after mig itself wrote some.
func (p *Project) rejudge(ctx context.Context) error { return p.judge(ctx, p.Project) }

func (p *Project) judge(ctx context.Context, state ledger.Project) error {
	// A unit that has lost its contract keeps its records, so that it cannot slip out of verify.
	units := slices.Collect(maps.Keys(state.Contracts))
	folders, _ := os.ReadDir(p.Workspace.Path(workspace.EvidenceDir))
	for _, folder := range folders {
		if state.Contracts[folder.Name()] == nil {
			units = append(units, folder.Name())
		}
	}
	tests := sync.OnceValues(func() ([]evidence.Input, error) { return hypiumInputs(ctx, p.Workspace) })
	stored, err := inParallel(units, func(unit string) (e ledger.Evidence, err error) {
		e.Acceptances = p.Store.Acceptances(unit)
		e.Baseline, e.Verification, e.Review = p.Store.Load(unit, evidence.Baseline), p.Store.Load(unit, evidence.Verification), p.Store.Load(unit, evidence.Review)
		if contract := state.Contracts[unit]; contract != nil {
			if e.Recordings, err = fixtureInputs(p.Workspace, unit); err == nil && len(contract.Tests()) > 0 {
				e.Tests, err = tests()
			}
		}
		return e, err
	})
	state.Evidence = map[string]ledger.Evidence{}
	for i, unit := range units {
		state.Evidence[unit] = stored[i]
	}
	p.readHolds(&state)
	p.Ledger = ledger.New(state)
	return err
}

func readContracts(w *workspace.Workspace) (byUnit map[string]*contracts.Contract, strays []diag.Finding, err error) {
	byUnit = map[string]*contracts.Contract{}
	for _, dir := range []string{workspace.PagesDir, workspace.FeaturesDir} {
		list, err := readMarkdown(w, dir, contracts.Parse)
		if err != nil {
			return nil, nil, err
		}
		for _, contract := range list {
			if first := byUnit[contract.Unit]; first != nil {
				strays = append(strays, diag.Finding{Rule: "stray-contract", Severity: diag.Error, File: contract.Path, Message: "the unit already has the contract " + first.Path})
			} else {
				byUnit[contract.Unit] = contract
			}
		}
	}
	return byUnit, strays, nil
}

// contractBindings gives the pairs that contracts state, which override the inventory's guesses.
func contractBindings(w *workspace.Workspace) []inventory.Binding {
	byUnit, _, _ := readContracts(w) // an unreadable contract binds nothing
	return bindingsOf(byUnit)
}

func bindingsOf(byUnit map[string]*contracts.Contract) (bindings []inventory.Binding) {
	for unit, contract := range byUnit {
		if len(contract.Harmony) > 0 {
			bindings = append(bindings, inventory.Binding{Android: unit, File: contract.Harmony[0]})
		}
	}
	slices.SortFunc(bindings, func(a, b inventory.Binding) int { return strings.Compare(a.Android, b.Android) })
	return bindings
}

// readMarkdown parses the Markdown files of a folder, which need not exist.
func readMarkdown[T any](w *workspace.Workspace, dir string, parse func(file string, content []byte) T) ([]T, error) {
	entries, err := os.ReadDir(w.Path(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := strings.ToLower(entry.Name())
		return entry.IsDir() || path.Ext(name) != ".md" || name == "readme.md" || name[0] == '.'
	})
	return inParallel(entries, func(entry fs.DirEntry) (T, error) {
		file := dir + "/" + entry.Name()
		content, err := files.Read(w.Path(file), files.MaxText)
		return parse(file, content), err
	})
}

func inParallel[In, Out any](inputs []In, work func(In) (Out, error)) ([]Out, error) {
	outputs := make([]Out, len(inputs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, input := range inputs {
		group.Go(func() (err error) {
			outputs[i], err = work(input)
			return err
		})
	}
	return outputs, group.Wait()
}
