package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInspectLooksForTheSDKAndRunsNothing(t *testing.T) {
	b := newBench(t)
	for _, key := range []string{"HOME", "LOCALAPPDATA", "ANDROID_HOME", "ANDROID_SDK_ROOT", "JAVA_HOME"} {
		t.Setenv(key, filepath.Join(b.Root, "gone"))
	}
	t.Setenv("PATH", "")
	summary, warnings, err := b.Inspect(AndroidApp)
	require.NoError(t, err)
	assert.Contains(t, summary, ":app:assembleDebug with ")
	assert.Len(t, warnings, 2)

	t.Setenv("JAVA_HOME", b.Root)
	b.write("../android/local.properties", "sdk.dir = "+strings.NewReplacer(`\`, `\\`, " ", `\ `).Replace(b.Root)+"\r\n")
	_, warnings, err = b.Inspect(AndroidApp)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	assert.Empty(t, b.runs)
}

func TestInspectSigning(t *testing.T) {
	b := newBench(t)
	end := time.Date(2030, 1, 10, 0, 0, 0, 0, time.UTC)
	b.write("../keys/a.p7b", fmt.Sprintf("\x30\x82"+`{"validity":{"not-before":1,"not-after":%d}}`, end.Unix()))
	inspect := func(days int) string {
		_, findings, err := b.InspectSigning(end.AddDate(0, 0, days))
		require.NoError(t, err)
		return fmt.Sprint(findings)
	}
	assert.Equal(t, "[]", inspect(-30))
	assert.Contains(t, inspect(-2), "warning: the signing profile expires on 2030-01-10")
	assert.Contains(t, inspect(1), "error: the signing profile expired")
	require.NoError(t, os.Remove(filepath.Join(b.Root, "../keys/a.p7b")))
	assert.Contains(t, inspect(-30), "a.p7b cannot be read")
}
