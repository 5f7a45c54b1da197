package device

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/proc"
)

// A journal is what mig remembers of a device between runs. It is written before
// each change, so that the next run can undo what a killed one left.
type journal struct {
	Version   int                  `json:"version"`
	Undo      []Set                `json:"undo,omitempty"` // oldest first
	Installed map[string]installed `json:"installed,omitempty"`
}

type installed struct {
	Digest string `json:"digest"`
	Stamp  string `json:"stamp"`
}

func readJournal(path string) (journal, error) {
	j := journal{Version: 1, Installed: map[string]installed{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &j)
	}
	if err != nil {
		return j, diag.Environmentf("cannot read the device's saved settings in %s: %w; delete that file", path, err)
	}
	return j, nil
}

func (p *Phone) save() error { return files.Write(p.journalPath, files.EncodeJSON(p.journal)) }

// meet changes the settings that a need calls for.
func (p *Phone) meet(ctx context.Context, need Need) error {
	changes, err := retry(ctx, p.waits.Poll, true, func(ctx context.Context) ([]Change, error) { return p.driver.Plan(ctx, need) })
	if err != nil {
		return err
	}
	for _, change := range changes {
		if change.From == change.To {
			continue
		}
		// An entry that could not be undone yet holds the person's own value.
		before := p.journal.Undo
		if !slices.ContainsFunc(before, func(s Set) bool { return s.Name == change.Name }) {
			p.journal.Undo = append(p.journal.Undo, Set{change.Name, change.From})
		}
		if err := p.save(); err != nil {
			return err
		}
		if err := p.do(ctx, Set{change.Name, change.To}); err != nil {
			if ctx.Err() == nil && !unreachable(err) { // it was refused, so there is nothing to undo
				p.journal.Undo = before
			}
			return errors.Join(err, p.save())
		}
	}
	return nil
}

// restore undoes all changes but the first keep, newest first, and goes on after an interrupt.
func (p *Phone) restore(ctx context.Context, keep int) error {
	if len(p.journal.Undo) <= keep {
		return nil
	}
	var failures error
	for i := len(p.journal.Undo) - 1; i >= keep && !unreachable(failures); i-- {
		if err := p.do(context.WithoutCancel(ctx), p.journal.Undo[i]); err != nil {
			failures = errors.Join(failures, err)
		} else {
			p.journal.Undo = slices.Delete(p.journal.Undo, i, i+1)
		}
	}
	if failures != nil {
		failures = fmt.Errorf("settings are still changed, and the next run on the device will restore them: %w", failures)
	}
	return errors.Join(failures, p.save())
}

func unreachable(err error) bool { return errors.Is(err, ErrGone) || errors.Is(err, proc.ErrTimeout) }
