package rig_test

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
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/testenv"
)

func TestFaultsOfABuild(t *testing.T) {
	const success, failure = "BUILD SUCCESSFUL", "BUILD FAILED"
	for _, c := range []struct {
		fault           rig.BuildFault
		log             string
		zero, installed bool
	}{
		{"", success, true, true},
		{rig.MissingSDK, "SDK location not found|DEVECO_SDK_HOME", false, false},
		{rig.MissingJava, "JAVA_HOME|spawn java ENOENT", false, false},
		{rig.HostDiskFull, "o space left on device", false, false},
		{rig.StaleArtifact, success, true, false},
		{rig.FailsWithZero, failure, true, true},
		{rig.FailsSilently, success, false, true},
	} {
		for _, platform := range []screen.Platform{screen.Android, screen.Harmony} {
			t.Run(fmt.Sprint(platform, " ", c.fault), func(t *testing.T) {
				u := newUser(t, platform)
				u.rig.Builder(u.either("gradle", "hvigorw")).Inject(c.fault, 1)
				built := u.build()
				u.install()
				assert.Regexp(t, c.log, built.Text())
				assert.Equal(t, c.zero, built.Exit == 0)
				assert.Equal(t, c.installed, u.phone.Installs() == 1)
				u.deploy()
			})
		}
	}
}

func TestAnUnsignedBuildLeavesTheOldSignedHAP(t *testing.T) {
	u := newUser(t, screen.Harmony)
	u.deploy()
	u.edit(loginSource, "'btn_login'", "'btn_other'")
	u.rig.Builder("hvigorw").Inject(rig.Unsigned, 0)
	u.deploy()
	assert.True(t, u.sees("btn_login"))
}

func TestSharedModulesInstallOnlyAsOneSet(t *testing.T) {
	u := newUser(t, screen.Harmony)
	root := filepath.Join(u.dir, "harmony")
	u.edit("harmony/build-profile.json5", `"modules": [`, `"modules": [{ name: 'common', srcPath: './common' },`)
	require.NoError(t, os.MkdirAll(root+"/common/src/main", 0o700))
	require.NoError(t, os.WriteFile(root+"/common/src/main/module.json5", []byte("{ module: { name: 'common', type: 'shared' } }"), 0o600))
	require.Zero(t, u.run("hvigorw", "assembleHap", "assembleHsp").Exit)
	hap, hsp := "entry/build/default/outputs/default/entry-default-signed.hap", "common/build/default/outputs/default/common-default-signed.hsp"
	assert.Contains(t, u.run("hdc", "install", hap).Text(), "code:9568305")
	u.shell("", "mkdir -p /data/local/tmp/set")
	u.run("hdc", "file", "send", hap, "/data/local/tmp/set")
	u.run("hdc", "file", "send", hsp, "/data/local/tmp/set")
	assert.Equal(t, "install bundle successfully.\n", u.shell("", "bm install -p /data/local/tmp/set"))
}

func TestFlavorsHaveTasksAndFoldersOfTheirOwn(t *testing.T) {
	u := newUser(t, screen.Android)
	u.edit("android/app/build.gradle.kts", "buildFeatures {", "productFlavors {\n create(\"free\") {}\n create(\"paid\") {}\n}\nbuildFeatures {")
	assert.Contains(t, u.run("gradlew", ":app:assembleGoldDebug").Text(), "Cannot locate tasks that match")
	u.run("gradlew", ":app:assemblePaidDebug")
	apks, _ := filepath.Glob(filepath.Join(u.dir, "android/app/build/outputs/apk/*/debug/*.apk"))
	require.Len(t, apks, 1)
	assert.Equal(t, "app-paid-debug.apk", filepath.Base(apks[0]))
}

func TestAStandInProcessHangsAndKills(t *testing.T) {
	sh, r := testenv.Program(t, "sh"), rig.Start(t)
	require.NoError(t, r.Link("ohpm"))
	command := proc.Command{Path: sh, Args: []string{"-c", `"$0" install; echo survived`, filepath.Join(r.Bin(), "ohpm")}, Dir: t.TempDir(), Env: r.Env()}
	for fault, survives := range map[rig.BuildFault]bool{"": true, rig.BuildKills: false} {
		r.Builder("ohpm").Inject(fault, 1)
		output, err := proc.System{}.Run(t.Context(), command)
		require.NoError(t, err)
		assert.Equal(t, survives, strings.Contains(output.Text(), "survived"))
	}
	r.Builder("ohpm").Inject(rig.BuildHangs, 1)
	command.Timeout = 200 * time.Millisecond
	_, err := proc.System{}.Run(t.Context(), command)
	assert.ErrorIs(t, err, proc.ErrTimeout)
}
