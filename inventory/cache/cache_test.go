package cache

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/files"
)

func everything(string, bool) bool { return true }

func write(t *testing.T, root, name, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
}

func list(t *testing.T, root string) []File {
	t.Helper()
	found, _, err := Walk(t.Context(), root, []string{".", "missing"}, everything)
	require.NoError(t, err)
	return found
}

func TestWalkFollowsLinksButNotLoops(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	root, outside := t.TempDir(), t.TempDir()
	write(t, root, "源 码/a.kt", "a")
	write(t, outside, "b.kt", "b")
	require.NoError(t, os.Symlink("..", filepath.Join(root, "源 码/up")))
	require.NoError(t, os.Symlink(outside, filepath.Join(root, "out")))
	require.NoError(t, os.Symlink(root, filepath.Join(outside, "back")))
	require.NoError(t, os.Symlink("self.kt", filepath.Join(root, "self.kt")))

	found, findings, err := Walk(t.Context(), root, []string{"."}, everything)
	require.NoError(t, err)
	require.Len(t, found, 2)
	assert.Equal(t, []string{"out/b.kt", "源 码/a.kt"}, []string{found[0].Path, found[1].Path})
	require.Len(t, findings, 1)
	assert.Equal(t, "self.kt", findings[0].File)
}

func TestParseRedoesOnlyWhatChanged(t *testing.T) {
	store := Store{Dir: t.TempDir(), Name: "test", Root: t.TempDir()}
	write(t, store.Root, "a", "\ufeffone\r\n")
	write(t, store.Root, "b", "two")
	write(t, store.Root, "binary", "\x00\x01")
	write(t, store.Root, "huge", strings.Repeat("x", files.MaxText+1))
	scan := func() (string, int) {
		var calls atomic.Int32
		parsed, findings, err := Parse(t.Context(), store, list(t, store.Root), func(_ string, text []byte) string {
			calls.Add(1)
			return string(text)
		})
		require.NoError(t, err)
		assert.Len(t, findings, 2)
		return parsed[0].Value + parsed[1].Value, int(calls.Load())
	}
	text, calls := scan()
	assert.Equal(t, "one\ntwo", text)
	assert.Equal(t, 2, calls)

	write(t, store.Root, "b", "TWO")
	text, _ = scan()
	assert.Equal(t, "one\nTWO", text)
}

func TestStampSeesAnEditThatKeepsSizeAndTime(t *testing.T) {
	root := t.TempDir()
	name, then := filepath.Join(root, "a"), time.Now().Add(-time.Hour)
	var stamps [2]stamp
	for i, text := range []string{"one", "two"} {
		write(t, root, "a", text)
		require.NoError(t, os.Chtimes(name, then, then))
		stamps[i] = list(t, root)[0].stamp
		time.Sleep(20 * time.Millisecond)
	}
	assert.NotEqual(t, stamps[0].Content, stamps[1].Content, "within one tick of the clock")
	assert.NotEqual(t, stamps[0].Changed, stamps[1].Changed, "after it")
}

func TestMemoSurvivesAnyDamage(t *testing.T) {
	store := Store{Dir: t.TempDir(), Name: "test", Root: t.TempDir()}
	write(t, store.Root, "a", "one")
	found, calls := list(t, store.Root), 0
	memo := func(settings string) {
		value, err := Memo(store, []byte(settings), found, func() (string, error) { calls++; return "value", nil })
		require.NoError(t, err)
		require.Equal(t, "value", value)
	}
	memo("free")
	memo("free")
	assert.Equal(t, 1, calls)
	memo("paid")
	assert.Equal(t, 2, calls)

	name, _, _ := store.locate("")
	whole, err := os.ReadFile(name)
	require.NoError(t, err)
	for i := range whole {
		flipped := []byte(string(whole))
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			require.NoError(t, os.WriteFile(name, damaged, 0o644))
			before := calls
			memo("paid")
			require.Equal(t, before+1, calls)
		}
	}
}

func TestMapStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Map(ctx, []int{1}, func(n int) int { return n })
	assert.ErrorIs(t, err, context.Canceled)
}
