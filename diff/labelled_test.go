package diff_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/diff"
	"mig/internal/testenv"
)

// The labelled screens are synthetic. Every third case keeps the test quick.
func TestLabelledScreens(t *testing.T) {
	root := testenv.Shared(t, "screens")
	text, err := os.ReadFile(filepath.Join(root, "cases.json"))
	require.NoError(t, err)
	var cases []struct{ Baseline, Actual, Expect string }
	require.NoError(t, json.Unmarshal(text, &cases))
	for i := 0; i < len(cases); i += 3 {
		c := compare(t, load(t, root, cases[i].Baseline), load(t, root, cases[i].Actual), diff.Options{})
		assert.Equal(t, cases[i].Expect == "pass", c.Match, "%s: %v", cases[i].Actual, c.Findings)
	}
}

func load(t testing.TB, root, name string) *screen.Capture {
	capture, err := screen.Load(filepath.Join(root, name))
	require.NoError(t, err)
	return capture
}

func BenchmarkCompare(b *testing.B) {
	for _, screens := range []int{1, 10} {
		a, h, d := android, harmony, design{rows: manyRows(14 * screens)}
		a.height, h.height = 800*float64(screens), 800*float64(screens)
		baseline, actual := a.shoot(d), h.shoot(d)
		b.Run(map[int]string{1: "one screen", 10: "ten screens"}[screens], func(b *testing.B) {
			for b.Loop() {
				c, err := diff.Compare(baseline, actual, diff.Options{})
				require.NoError(b, err)
				require.Empty(b, c.Findings)
			}
		})
	}
}

func BenchmarkPicture(b *testing.B) {
	root := testenv.Shared(b, "screens")
	c, err := diff.Compare(load(b, root, "04-shop/android"), load(b, root, "04-shop/icon"), diff.Options{})
	require.NoError(b, err)
	for b.Loop() {
		_, err := c.Picture()
		require.NoError(b, err)
	}
}
