package loop_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/loop"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/actor"
	"mig/internal/rig/phone"
	"mig/internal/workspace"
)

func sheetFile(unit string) string {
	return "entry/src/main/ets/pages/S" + unit[1:] + "Page.ets"
}

func next(unit string, pages int) string {
	n, _ := strconv.Atoi(strings.TrimPrefix(unit, "sheet"))
	return strconv.Itoa(n%pages + 1)
}

func replaceIn(dir, file, old, replacement string) error {
	return rig.Replace(filepath.Join(dir, file), old, replacement)
}

// sheets is a migration of so many placeholder pages, with a generator that has their ports.
func sheets(t *testing.T, pages int) (*stage, map[string]string) {
	ports := map[string]string{}
	s := newStage(t, pages, func(s *stage) {
		for n := 1; n <= pages; n++ {
			unit := fmt.Sprint("sheet", n)
			ports[unit] = s.read(sheetFile(unit))
			s.write(sheetFile(unit), strings.ReplaceAll(s.read(actor.AboutFile), "About", "S"+unit[1:]))
		}
		var others []string
		for _, unit := range []string{"login", "title-bar", "profile", "notes", "home", "terms", "about", "clear-cache", "settings"} {
			others = append(others, `{"unit": "`+unit+`", "reason": "not this test's"}`)
		}
		s.replace("mig.json", `"verify_cmd"`, `"scope": {"exclude": [`+strings.Join(others, ",")+`]}, "verify_cmd"`)
	})
	s.generator = func(u turn) {
		if u.drafting() {
			s.faithful(u)
		} else {
			u.write(t, sheetFile(u.unit), ports[u.unit])
		}
	}
	return s, ports
}

// A killed run is one whose every command fails from some point on, so that it cannot clear up.
// MIG_TEST_CHAOS sets the number of units.
func TestChaosEndsLikeCalm(t *testing.T) {
	units := 4
	if n, err := strconv.Atoi(os.Getenv("MIG_TEST_CHAOS")); err == nil {
		units = n
	}
	calm, _ := sheets(t, units)
	calm.prompts = nil
	var heap []uint64
	port := calm.generator
	calm.generator = func(u turn) {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		heap = append(heap, memory.HeapAlloc>>10)
		port(u)
	}
	s, _ := sheets(t, units)
	s.prompts = nil

	var calmRun sync.WaitGroup
	defer calmRun.Wait()
	calmRun.Go(func() {
		answer, err := calm.run(loop.Request{})
		if assert.NoError(t, err) && assert.True(t, answer.OK, answer.Result.Rounds) {
			// The least of a stretch leaves out what the other run holds at the moment.
			early, late := slices.Min(heap[:len(heap)/4]), slices.Min(heap[len(heap)*3/4:])
			t.Logf("calm: %d rounds; live heap %d KiB in the first quarter and %d KiB in the last", len(answer.Result.Rounds), early, late)
			assert.Less(t, late, early+32<<10)
		}
	})

	random := rand.New(rand.NewPCG(9, uint64(units)))
	var (
		life, kills, limits, outages int
		landed                       []string
	)
	s.before = func(command proc.Command) (*proc.Output, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if life--; life < 0 {
			return nil, context.Canceled
		}
		switch isAgent := roleOf(command) != ""; {
		case isAgent && random.IntN(5) == 0:
			limits++
			return &proc.Output{Exit: 75}, nil
		case isAgent && random.IntN(4) == 0:
			outages++
			victim := []*phone.Phone{s.android, s.harmony}[random.IntN(2)]
			victim.Inject(phone.Fault{Kind: []phone.Kind{phone.Unplug, phone.Flaky, phone.Truncated}[random.IntN(3)], After: random.IntN(5), Times: 1})
		case isAgent && random.IntN(2) == 0:
			s.android.Plug()
			s.harmony.Plug()
		}
		return nil, nil
	}
	for done := false; !done; {
		require.Less(t, kills, 50*units)
		life = 1 + random.IntN(300+units*10)
		answer, err := s.run(loop.Request{})
		if life < 0 {
			kills++
		} else if diag.ExitOf(err) != diag.ExitEnvironment {
			require.NoError(t, err)
			require.True(t, answer.OK, "%v %v", answer.Result.Rounds, answer.Findings)
			done = true
		}
		s.android.Plug()
		s.harmony.Plug()
		landed = append(landed, s.git("rev-parse", "HEAD"))
	}
	s.before = nil
	calmRun.Wait()
	t.Logf("chaos: %d kills, %d rate limits, %d device faults", kills, limits, outages)
	assert.Positive(t, min(kills, limits, outages))

	assert.Subset(t, strings.Fields(s.git("rev-list", "HEAD")), slices.Compact(landed), "no commit is lost")
	assert.Empty(t, s.git("status", "--porcelain"))
	want, err := migrate.Status(t.Context(), calm.env(), migrate.StatusRequest{})
	require.NoError(t, err)
	got, err := migrate.Status(t.Context(), s.env(), migrate.StatusRequest{})
	require.NoError(t, err)
	assert.Equal(t, want.Result, got.Result)
	for _, dir := range []string{"entry", workspace.PagesDir, workspace.EvidenceDir, workspace.StatusView} {
		assert.Equal(t, calm.git("ls-tree", "-r", "HEAD", dir), s.git("ls-tree", "-r", "HEAD", dir), dir)
	}
}
