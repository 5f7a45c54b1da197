package migrate_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/author"
)

func BenchmarkStatusOf500Units(b *testing.B) {
	dir := b.TempDir()
	b.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	env := migrate.Env{Dir: filepath.Join(dir, "harmony"), Runner: proc.System{}}
	require.NoError(b, rig.Generate(dir, 490))
	require.NoError(b, files.Write(filepath.Join(env.Dir, "mig.json"), []byte(author.QuickConfig)))
	require.NoError(b, author.Complete(b.Context(), env.Dir))
	require.NoError(b, author.FillEvidence(b.Context(), env.Dir))
	for b.Loop() {
		_, err := migrate.Status(b.Context(), env, migrate.StatusRequest{})
		require.NoError(b, err)
	}
}
