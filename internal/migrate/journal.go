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
// A nil journal remembers nothing.
type journal struct{ dir string }

func openJournal(root string, s Selection) *journal {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	return &journal{filepath.Join(cache, "mig", "runs", files.Digest(fmt.Append(nil, root, s)))}
}

func (j *journal) add(unit *ledger.Unit, draft *evidence.Draft) error {
	if j == nil || len(unit.Unexcused(draft.Findings)) > 0 {
		return nil
	}
	return files.Write(filepath.Join(j.dir, draft.Checksum), []byte(unit.ID))
}

func (j *journal) holds(unit *ledger.Unit) bool {
	if j == nil || !unit.Proven {
		return false
	}
	_, err := os.Stat(filepath.Join(j.dir, unit.Evidence.Verification.Checksum))
	return err == nil
}

func (j *journal) finish() {
	if j != nil {
		_ = os.RemoveAll(j.dir)
	}
}
