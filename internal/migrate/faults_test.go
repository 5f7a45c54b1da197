package migrate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/migrate"
	"mig/internal/rig"
	"mig/internal/rig/author"
	"mig/internal/rig/phone"
)

// A lab is a generated migration with an in-process rig.
type lab struct {
	testing.TB
	rig *rig.Rig
	env migrate.Env
}

func newLab(t testing.TB, pages int, waits string) *lab {
	dir := t.TempDir()
	l := &lab{TB: t, rig: rig.Start(t)}
	l.env = migrate.Env{Dir: filepath.Join(dir, "harmony"), Runner: l.rig}
	require.NoError(t, l.rig.Link(rig.Tools()...))
	t.Setenv("PATH", l.rig.Bin()+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	require.NoError(t, rig.Generate(dir, pages))
	require.NoError(t, files.Write(filepath.Join(l.env.Dir, "mig.json"), []byte(`{"android": "../android", "devices": {"waits": `+waits+`}}`)))
	units := []string{"login"}
	for n := 1; n <= pages; n++ {
		units = append(units, fmt.Sprint("sheet", n))
	}
	require.NoError(t, author.Complete(t.Context(), l.env.Dir, units...))
	l.rig.Add(phone.Spec{Platform: screen.Android})
	taken, err := migrate.Baseline(t.Context(), l.env, migrate.BaselineRequest{Selection: migrate.Selection{Kind: migrate.All}})
	require.NoError(t, err)
	require.Len(t, taken.Result.Stored, len(units), taken.Findings)
	return l
}

func (l *lab) verifyAll() (migrate.Answer[migrate.VerifyResult], error) {
	return migrate.Verify(l.Context(), l.env, migrate.VerifyRequest{Selection: migrate.Selection{Kind: migrate.All}})
}

const quickWaits = `{"element": "150ms", "settle": "300ms", "still": "1ms", "poll": "5ms"}`

// Every fault of a phone, on a page that is right: none passes, each is blamed on
// the right party, and none damages the evidence or leaves the phone changed.
func TestNoFaultPasses(t *testing.T) {
	l := newLab(t, 0, quickWaits)
	p := l.rig.Add(phone.Spec{Platform: screen.Harmony})
	const code, environment = diag.ExitNo, diag.ExitEnvironment
	for _, c := range []struct {
		phone.Fault
		want diag.Exit
	}{
		{phone.Fault{Kind: phone.RefuseInstall, Detail: "9568320"}, environment},
		{phone.Fault{Kind: phone.RefuseInstall, Detail: "9568288"}, environment},
		{phone.Fault{Kind: phone.DiskFull}, environment},
		{phone.Fault{Kind: phone.Garbage, On: "install"}, environment},
		{phone.Fault{Kind: phone.Silent, On: "install"}, environment},
		{phone.Fault{Kind: phone.Offline}, environment},
		{phone.Fault{Kind: phone.Unauthorized}, environment},
		{phone.Fault{Kind: phone.Locked}, environment},
		{phone.Fault{Kind: phone.Truncated}, environment},
		{phone.Fault{Kind: phone.TruncatedTree}, environment},
		{phone.Fault{Kind: phone.StaleFile}, environment},
		{phone.Fault{Kind: phone.CaptureFails}, environment},
		{phone.Fault{Kind: phone.DumpFails}, environment},
		{phone.Fault{Kind: phone.RefuseLaunch, Detail: "10106102"}, environment},
		{phone.Fault{Kind: phone.RefuseLaunch, Detail: "10104001"}, code},
		{phone.Fault{Kind: phone.WrongScreen}, code},
		{phone.Fault{Kind: phone.OtherApp}, code},
		{phone.Fault{Kind: phone.Secure}, code},
		{phone.Fault{Kind: phone.Restless}, code},
		{phone.Fault{Kind: phone.Blank}, code},
		{phone.Fault{Kind: phone.Crash}, code},
		{phone.Fault{Kind: phone.Freeze}, code},
	} {
		name := fmt.Sprint(c.Fault)
		require.NoError(t, os.RemoveAll(filepath.Join(l.env.Dir, evidence.RecordPath("login", evidence.Verification))))
		p.Inject(c.Fault)
		answer, err := l.verifyAll()
		got := diag.ExitOf(err)
		if err == nil && !answer.OK {
			got = diag.ExitNo
		}
		assert.Equal(t, c.want, got, "%s: %v %v", name, err, answer.Findings)
		status := map[diag.Exit]ledger.Status{code: ledger.Failed, environment: ledger.Unverified}[c.want]
		assert.Equal(t, status, answer.Result.Units[0].Status, name)
		assert.Empty(t, p.Heal(), name)
	}
	answer, err := l.verifyAll()
	require.NoError(t, err)
	assert.True(t, answer.OK, answer.Findings)
	assert.Empty(t, p.Changes())
}

func TestOtherPhonesTakeOverFromALostOne(t *testing.T) {
	l := newLab(t, 5, strings.Replace(quickWaits, "150ms", "2s", 1))
	lost := l.rig.Add(phone.Spec{Platform: screen.Harmony})
	lost.Inject(phone.Fault{Kind: phone.Unplug, On: "aa start"})
	l.rig.Add(phone.Spec{Platform: screen.Harmony})
	answer, err := l.verifyAll()
	require.NoError(t, err)
	assert.True(t, answer.OK, answer.Findings)
	assert.Len(t, answer.Result.Units, 6)
	assert.Empty(t, lost.Heal(), "the fault must have struck")
}

// BenchmarkSixtyPages reports how much faster four phones with realistic delays are than one.
func BenchmarkSixtyPages(b *testing.B) {
	l := newLab(b, 59, `{"still": "1ms", "poll": "5ms"}`)
	require.NoError(b, files.Write(filepath.Join(l.env.Dir, "mig.json"), []byte(`{"android": "../android"}`)))
	timeWith := func(more int) float64 {
		for range more {
			l.rig.Add(phone.Spec{Platform: screen.Harmony, Pace: 1})
		}
		start := time.Now()
		answer, err := l.verifyAll()
		require.NoError(b, err)
		require.True(b, answer.OK, answer.Findings)
		return time.Since(start).Seconds()
	}
	one, four := timeWith(1), timeWith(3)
	b.ReportMetric(one, "s/one-phone")
	b.ReportMetric(four, "s/four-phones")
	b.ReportMetric(one/four, "speed-up")
}

// BenchmarkOneState is mig's own time for a full-size state, plus the simulator's drawing.
func BenchmarkOneState(b *testing.B) {
	l := newLab(b, 0, quickWaits)
	l.rig.Add(phone.Spec{Platform: screen.Harmony, Full: true})
	_, err := migrate.Baseline(b.Context(), l.env, migrate.BaselineRequest{Selection: migrate.Selection{Kind: migrate.All}})
	require.NoError(b, err)
	for b.Loop() {
		answer, err := l.verifyAll()
		require.NoError(b, err)
		require.True(b, answer.OK, answer.Findings)
	}
}
