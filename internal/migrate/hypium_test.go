package migrate

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/rig/phone"
)

func TestHypiumOnAPhone(t *testing.T) {
	b := newBuildBench(t)
	simulated, opened := b.open(screen.Harmony)
	run := func(tests ...string) []string {
		findings, err := runHypium(t.Context(), b.env, b.w, opened, tests)
		require.NoError(t, err)
		return errorRules(findings)
	}
	assert.Empty(t, run("CacheManager#clearsEveryFile"))
	assert.Empty(t, run("CacheManager"))
	assert.Equal(t, 1, simulated.Installs())
	assert.Equal(t, []string{"test-not-run"}, run("CacheManager", "CacheManager#neverWritten"))
	assert.Equal(t, []string{"no-tests"}, run())

	for kind, rule := range map[phone.Kind]string{phone.TestFails: "test-failed", phone.NoTests: "test-not-run"} {
		simulated.Inject(phone.Fault{Kind: kind})
		assert.Equal(t, []string{rule}, run("CacheManager"))
		assert.Empty(t, simulated.Heal())
	}
	for _, kind := range []phone.Kind{phone.Silent, phone.Garbage} {
		simulated.Inject(phone.Fault{Kind: kind, On: "unittest"})
		findings, err := runHypium(t.Context(), b.env, b.w, opened, []string{"CacheManager"})
		assert.True(t, err != nil || len(errorRules(findings)) > 0, kind)
		assert.Empty(t, simulated.Heal())
	}

	// The test HAP that is still on the phone must not answer for deleted tests.
	require.NoError(t, os.RemoveAll(b.w.Path("entry/src/ohosTest")))
	assert.Equal(t, []string{"no-tests"}, run("CacheManager"))
}
