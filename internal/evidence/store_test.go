package evidence

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device/screen"
	"mig/internal/diag"
)

func screenshot(t *testing.T, shade uint8) []byte {
	picture := image.NewGray(image.Rect(0, 0, 100, 200))
	picture.Pix[0] = shade
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, picture))
	return encoded.Bytes()
}

func save(t *testing.T, store Store, shade uint8) *Draft {
	capture, err := screen.New(screen.Geometry{Platform: screen.Android, Density: 1}, screenshot(t, shade), []byte("<hierarchy>\n<node bounds=\"[0,0][100,200]\"/></hierarchy>"))
	require.NoError(t, err)
	draft := NewDraft("login", Baseline, Inputs{{"a b.kt", "1"}})
	draft.AddState("default", []*screen.Capture{capture})
	draft.AddFindings(Play, "default", []diag.Finding{{Rule: "r", Severity: diag.Error, Message: `"checksum": "x"`}})
	require.NoError(t, store.Save(draft))
	return draft
}

func rewrite(t *testing.T, path, from, to string) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(content), from)
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(content), from, to)), 0o644))
}

func TestARecordSurvivesACheckoutOnWindows(t *testing.T) {
	store := Store{t.TempDir()}
	draft := save(t, store, 1)
	rewrite(t, store.abs(RecordPath("login", Baseline)), "\n", "\r\n")
	rewrite(t, store.abs(Dir("login")+"/"+draft.States[0].Captures[0]+"/tree.xml"), "\n", "\r\n")
	assert.Equal(t, Stored{Record: &draft.Record}, store.Load("login", Baseline))
	_, err := store.Captures("login", draft.States[0])
	assert.NoError(t, err)
}

func TestANewRecordRemovesTheOldCaptures(t *testing.T) {
	store := Store{t.TempDir()}
	old, now := save(t, store, 1), save(t, store, 2)
	assert.NoDirExists(t, store.abs(Dir("login")+"/"+old.States[0].Captures[0]))
	assert.DirExists(t, store.abs(Dir("login")+"/"+now.States[0].Captures[0]))
}

func TestTamperingShows(t *testing.T) {
	for name, edit := range map[string][2]string{
		"a finding":                {`"error"`, `"note"`},
		"a key after the checksum": {"\"\n}", "\", \"findings\": []\n}"},
		"the same, without spaces": {"\"\n}", "\",\"findings\":[]\n}"},
	} {
		store := Store{t.TempDir()}
		save(t, store, 1)
		rewrite(t, store.abs(RecordPath("login", Baseline)), edit[0], edit[1])
		assert.Equal(t, Stored{Fault: "was edited by hand"}, store.Load("login", Baseline), name)
	}

	store := Store{t.TempDir()}
	state := save(t, store, 1).States[0]
	require.NoError(t, os.CopyFS(store.abs(Dir("home")), os.DirFS(store.abs(Dir("login")))))
	assert.Equal(t, Stored{Fault: "is the baseline of login"}, store.Load("home", Baseline))

	folder := store.abs(Dir("login") + "/" + state.Captures[0])
	require.NoError(t, os.WriteFile(folder+"/screen.png", screenshot(t, 9), 0o644))
	_, err := store.Captures("login", state)
	require.ErrorContains(t, err, "is not the capture that mig stored")
	require.NoError(t, os.RemoveAll(folder))
	assert.Contains(t, store.Load("login", Baseline).Fault, "has lost its capture")
}

func TestChangesNameTheCauseFirst(t *testing.T) {
	was := Inputs{{"a", "1"}, {"b", "1"}, {"c", "1"}}
	assert.Empty(t, was.Changes(was))
	assert.Equal(t, []string{"c changed", "0 is new", "a is gone"}, was.Changes(Inputs{{"0", "1"}, {"b", "1"}, {"c", "2"}}))
}

func TestTwoWritersLeaveOneWholeRecord(t *testing.T) {
	store := Store{t.TempDir()}
	for range 20 {
		var writers sync.WaitGroup
		for shade := range uint8(3) {
			writers.Go(func() { save(t, store, shade) })
		}
		writers.Wait()
		stored := store.Load("login", Baseline)
		require.Empty(t, stored.Fault)
		_, err := store.Captures("login", stored.States[0])
		require.NoError(t, err)
	}
}
