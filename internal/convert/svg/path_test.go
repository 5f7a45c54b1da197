package svg

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPathData(t *testing.T) {
	for data, want := range map[string]string{
		"m1-2.5.5.5 1e1,0zl1 1":        "M1 -2.5L1.5 -2L11.5 -2ZL2 -1.5",
		"M0,0a1.0,1.0 0.0 0.0,1.0 1,1": "M0 0C0.552 0 1 0.448 1 1",
		"M0 0a1 1 0 011 1":             "M0 0C0.552 0 1 0.448 1 1",
		"M0 0Q1 1 2 0t2 0":             "M0 0Q1 1 2 0Q3 -1 4 0",
	} {
		path, err := ParsePath(data)
		require.NoError(t, err, data)
		assert.Equal(t, want, path.data(Scale(1, 1)), data)
	}
	for _, data := range []string{"M1", "1 2", "M0 0z1 1", "M0 0X1", `M0 0"/>`} {
		_, err := ParsePath(data)
		assert.Error(t, err, data)
	}
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{"M0 0a1e300 1e-300 0 1 1 5 5z", "c1 1 2 2 3 3s1 1 2 2", "a0 0 0 0 0 0 0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		path, _ := ParsePath(data)
		baked := path.data(Scale(1, 1))
		again, err := ParsePath(baked)
		require.NoError(t, err)
		require.Len(t, again, len(path))
	})
}
