package migrate

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/proc"
	"mig/internal/workspace"
)

// All is the kind of a Selection that takes every unit.
const All = "all"

// A Selection names the units that baseline or verify works on.
type Selection struct {
	Kind  string `json:"kind" jsonschema:"page, component, feature or all"`
	Unit  string `json:"unit,omitempty" jsonschema:"the unit's id; a page without one means the work in hand"`
	Stale bool   `json:"stale,omitempty" jsonschema:"with all: only units that have no fresh, good record"`
	Shard string `json:"shard,omitempty" jsonschema:"with all: I/N takes the I-th of N parts"`
}

// choose returns the units of a selection. Under all, eligible says which are
// far enough along, and lacking which of those are stale.
func (p *Project) choose(s Selection, inHand func() ([]*ledger.Unit, error), eligible, lacking func(*ledger.Unit) bool) ([]*ledger.Unit, error) {
	kinds := []string{string(contracts.Page), string(contracts.Component), string(contracts.Feature), All}
	switch {
	case !slices.Contains(kinds, s.Kind):
		return nil, diag.Inputf("name page, component, feature or all, not %q%s", s.Kind, diag.Suggest(s.Kind, kinds))
	case s.Kind == All && s.Unit != "":
		return nil, diag.Inputf("all takes no unit's name")
	case s.Kind == All:
		inShard, err := shardFilter(s.Shard)
		return slices.DeleteFunc(slices.Clone(p.Units), func(u *ledger.Unit) bool {
			return err != nil || !eligible(u) || s.Stale && !lacking(u) || !inShard(u.ID)
		}), err
	case s.Stale || s.Shard != "":
		return nil, diag.Inputf("--stale and --shard go with all")
	case s.Unit == "" && s.Kind == string(contracts.Page):
		return inHand()
	case s.Unit == "":
		return nil, diag.Inputf("name the %s", s.Kind)
	}
	unit, err := p.Unit(s.Unit)
	if err == nil && string(unit.Kind) != s.Kind {
		err = diag.Inputf("%s is a %s, not a %s", unit.ID, unit.Kind, s.Kind)
	}
	return []*ledger.Unit{unit}, err
}

// shardFilter parts units by their id alone, so that machines agree whatever each one has judged.
func shardFilter(shard string) (func(id string) bool, error) {
	index, count := uint32(1), uint32(1)
	if shard != "" {
		if _, err := fmt.Sscanf(shard+"\n", "%d/%d\n", &index, &count); err != nil || index < 1 || index > count {
			return nil, diag.Inputf("the shard %q is not I/N with I from 1 to N", shard)
		}
	}
	return func(id string) bool {
		hash := fnv.New32a()
		hash.Write([]byte(id))
		return hash.Sum32()%count == index-1
	}, nil
}

// claimed returns the unit that mig next gave out, if there is one.
func (p *Project) claimed() []*ledger.Unit {
	inHand := p.Workspace.Note(workspace.InHand)
	return slices.DeleteFunc(slices.Clone(p.Units), func(u *ledger.Unit) bool { return u.ID != inHand })
}

// workInHand returns the claimed unit, those that uncommitted work touches, and
// those that were verified and went stale, for as long as they fail.
func (p *Project) workInHand(ctx context.Context, env Env) ([]*ledger.Unit, error) {
	changed, err := p.uncommitted(ctx, env)
	claimed := p.claimed()
	return slices.DeleteFunc(slices.Clone(p.Units), func(u *ledger.Unit) bool {
		touched := slices.ContainsFunc(u.HarmonyFiles, func(file string) bool { return slices.Contains(changed, file) }) ||
			u.Contract != nil && !u.Contract.Untouched && slices.Contains(changed, u.Contract.Path)
		return !touched && !slices.Contains(claimed, u) && !wentStale(u)
	}), err
}

func wentStale(u *ledger.Unit) bool { return u.OnceHeld() && !u.Proven && len(u.WaitingOn) == 0 }

// uncommitted lists the files that differ from the last commit; none outside git. A
// git that fails for another reason is an error, or there would be "nothing to verify".
func (p *Project) uncommitted(ctx context.Context, env Env) ([]string, error) {
	git := proc.Git{Runner: env.Runner, Dir: p.Workspace.Root}
	unstaged, err := git.List(ctx, "ls-files", "--modified", "--others", "--exclude-standard", "-z")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, nil
	}
	staged, stagedErr := git.List(ctx, "diff", "--cached", "--name-only", "--relative", "--no-renames", "-z")
	return append(unstaged, staged...), cmp.Or(err, stagedErr)
}

// refreshed finds the same units in the ledger as it is judged now.
func (p *Project) refreshed(units []*ledger.Unit) ([]*ledger.Unit, error) {
	now := make([]*ledger.Unit, len(units))
	for i, unit := range units {
		var err error
		if now[i], err = p.Unit(unit.ID); err != nil {
			return nil, err
		}
	}
	return now, nil
}

func (p *Project) lacksBaseline(u *ledger.Unit) bool { return p.Lacks(u, evidence.Baseline) != "" }
