package loop

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"mig/internal/diag"
	"mig/internal/files"
)

// Live is what a run is doing.
type Live struct {
	Started time.Time  `json:"started"`
	Cost    float64    `json:"cost_usd"`
	Jobs    []Activity `json:"jobs"`
}

// An Activity is the step that one job is at.
type Activity struct {
	Task    string    `json:"task"`
	Step    string    `json:"step"`
	Attempt int       `json:"attempt"`
	Since   time.Time `json:"since"`
}

// saved is what outlasts a run. None of it can make a task pass, so losing it only costs a retry.
type saved struct {
	Parked    map[string]string // the reason, by the task's name
	Worktrees []string
	Live      Live
}

// A state keeps saved on disk. Its values are replaced and never edited, so a reader's copy is safe.
type state struct {
	dir   string
	watch func(Live)

	mu    sync.Mutex
	saved *saved
}

func (s *state) path() string { return filepath.Join(s.dir, "state.json") }

func (s *state) lockFile() *flock.Flock { return flock.New(filepath.Join(s.dir, "lock")) }

func (s *state) lock() (unlock func(), err error) {
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return nil, err
	}
	lock := s.lockFile()
	if held, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, diag.Environmentf("another mig loop is running in this working tree; mig loop status shows what it does")
	}
	return func() { _ = lock.Unlock() }, nil
}

func (s *state) running() bool {
	lock := s.lockFile()
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func (s *state) read() saved {
	s.mu.Lock()
	defer s.mu.Unlock()
	return *s.load()
}

func (s *state) load() *saved {
	if s.saved == nil {
		s.saved = &saved{}
		content, _ := os.ReadFile(s.path())
		_ = json.Unmarshal(content, s.saved)
	}
	return s.saved
}

func (s *state) update(change func(*saved)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if change(s.load()); s.watch != nil {
		s.watch(s.saved.Live)
	}
	return files.Write(s.path(), files.EncodeJSON(s.saved))
}

// park notes why a task is not to be taken again, or with no reason forgets that.
func (s *state) park(name, reason string) error {
	return s.update(func(s *saved) {
		parked := map[string]string{}
		maps.Copy(parked, s.Parked)
		if parked[name], s.Parked = reason, parked; reason == "" {
			delete(parked, name)
		}
	})
}

func (s *state) leave(task string) error {
	return s.update(func(s *saved) { s.Live.Jobs = without(s.Live.Jobs, task) })
}

func without(jobs []Activity, task string) []Activity {
	return slices.DeleteFunc(slices.Clone(jobs), func(a Activity) bool { return a.Task == task })
}

func (r *round) step(name string) error {
	return r.state.update(func(s *saved) {
		s.Live.Jobs = append(without(s.Live.Jobs, r.task.ID), Activity{r.task.ID, name, r.attempt, time.Now()})
	})
}
