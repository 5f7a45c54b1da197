package migrate

import (
	"fmt"
	"os"
	"path/filepath"

	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/ledger"
)

// A journal lists the records that an unfinished `verify all` has written, so
// that the next one resumes. It is kept in the user's cache and not in the
// repository, where a commit could make another machine skip its own run.
// A change anywhere in the app voids it. A nil journal remembers nothing.
type journal struct{ dir, app string }

func openJournal(p *Project, s Selection) *journal {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	return &journal{filepath.Join(cache, "mig", "runs", files.Digest(fmt.Append(nil, p.Workspace.Root, s))), p.WholeApp().Digest}
}

func (j *journal) entry(record *evidence.Record) string {
	return filepath.Join(j.dir, j.app+"-"+record.Checksum)
}

func (j *journal) add(unit *ledger.Unit, draft *evidence.Draft) error {
	if j == nil || len(unit.Unexcused(draft.Findings)) > 0 {
		return nil
	}
	return files.Write(j.entry(&draft.Record), []byte(unit.ID))
}

func (j *journal) holds(unit *ledger.Unit) bool {
	if j == nil || !unit.Proven {
		return false
	}
	_, err := os.Stat(j.entry(unit.Evidence.Verification.Record))
	return err == nil
}

func (j *journal) finish() {
	if j != nil {
		_ = os.RemoveAll(j.dir)
	}
}
