package inventory

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
)

func page(symbol string, kind Kind, texts ...string) Unit {
	unit := Unit{ID: ShortID(symbol), Symbol: symbol, Kind: kind, File: symbol + ".ets"}
	for _, text := range texts {
		unit.Facts = append(unit.Facts, Fact{Kind: Text, Name: text})
	}
	return unit
}

func pairsOf(inv *Inventory) map[string]string {
	pairs := map[string]string{}
	for _, pair := range slices.Concat(inv.Pairs, inv.ComponentPairs) {
		pairs[pair.Android] = pair.Harmony
	}
	return pairs
}

func TestPairs(t *testing.T) {
	cited := page("PursePage", Page)
	cited.Doc = "/** The port of WalletActivity. */"
	android := &App{
		Pages: []Unit{
			page("SettingsActivity", Activity), page("WalletActivity", Activity), page("OrderDetailActivity", Activity),
			page("BasketActivity", Activity, "Check out", "Your basket is empty", "Add a voucher", "Keep shopping"),
			page("ShellActivity", Activity), page("SearchFragment", Fragment), page("MapActivity", Activity),
		},
		Components: []Unit{page("TitleBarView", View)},
		Edges:      []Edge{{From: "shell", To: "search", Kind: Hosts}},
	}
	harmony := &App{
		Pages: []Unit{
			page("SettingPage", Page), cited, page("GoodsDetailPage", Page), page("SearchPage", Page),
			page("CartPage", Page, "Check Out", "Your basket is empty.", "Add a voucher", "Keep shopping"),
		},
		Components: []Unit{page("TitleBar", Component)},
	}
	inv := Link(android, harmony, nil)
	assert.Equal(t, map[string]string{"settings": "setting", "wallet": "purse", "basket": "cart", "shell": "search", "search": "search", "title-bar-view": "title-bar"}, pairsOf(inv))
	for _, pair := range inv.Pairs {
		assert.NotEmpty(t, pair.Evidence)
		assert.Less(t, pair.Confidence, 1.0)
	}

	inv = Link(android, harmony, []Binding{{"settings", "GoodsDetailPage.ets"}, {"wallet", "NotWrittenYet.ets"}})
	counterpart, pair, _ := inv.Counterpart("settings")
	assert.Equal(t, "goods-detail", counterpart.ID)
	assert.InDelta(t, 1, pair.Confidence, 0)
	assert.NotContains(t, pairsOf(inv), "wallet")
}

func TestPairsWhereModulesRepeatTheirNames(t *testing.T) {
	android, harmony, want := &App{}, &App{}, map[string]string{}
	for _, module := range []string{"Book", "Film", "Song"} {
		android.Pages = append(android.Pages, page(module+"EditScreen", Compose))
		for _, kind := range []string{"Index", "Search", "Share"} {
			port := page(kind+"Page", Page)
			port.ID, port.Module = ShortID(module+kind), ShortID(module)
			if harmony.Pages = append(harmony.Pages, port); kind != "Share" {
				android.Pages, want[port.ID] = append(android.Pages, page(module+kind+"Screen", Compose)), port.ID
			}
		}
	}
	assert.Equal(t, want, pairsOf(Link(android, harmony, nil)))
}

func TestAViewerMayBecomeADialog(t *testing.T) {
	android := &App{Pages: []Unit{page("ChatActivity", Activity), page("FeedActivity", Activity), page("WatchImageActivity", Activity)}}
	harmony := &App{Pages: []Unit{page("ChatPage", Page), page("FeedPage", Page), page("ImageViewerDialog", Dialog)}}
	assert.NotContains(t, pairsOf(Link(android, harmony, nil)), "watch-image")
	for _, from := range []string{"chat", "feed"} {
		android.Edges = append(android.Edges, Edge{From: from, To: "watch-image", Kind: Opens})
		harmony.Edges = append(harmony.Edges, Edge{From: from, To: "image-viewer-dialog", Kind: Opens})
	}
	assert.Equal(t, "image-viewer-dialog", pairsOf(Link(android, harmony, nil))["watch-image"])
}

func TestAPageOfFixedWordsIsNoPlaceholder(t *testing.T) {
	port := page("LicencePage", Page, "Licence", "Free for all.")
	port.Stub, port.Files = true, []string{port.File}
	harmony := &App{Pages: []Unit{port}}
	isStub := func(original Unit) bool {
		return Link(&App{Pages: []Unit{original}}, harmony, nil).Harmony.Pages[0].Stub
	}

	plain := page("LicenceActivity", Activity, "Licence", "Free for all")
	assert.False(t, isStub(plain))
	assert.True(t, isStub(page("LicenceActivity", Activity)))
	assert.True(t, isStub(page("LicenceActivity", Activity, "Licence", "No warranty")))
	assert.True(t, isStub(page("OtherActivity", Activity)))
	for _, more := range []Fact{{Kind: Click, Name: "accept"}, {Kind: Image, Name: "seal"}, {Kind: Element, Name: "name", Value: "EditText"}} {
		richer := plain
		richer.Facts = append(slices.Clone(plain.Facts), more)
		assert.True(t, isStub(richer), more.Key())
	}
	harmony.Sources = map[string]Source{port.File: {Facts: []Fact{{Kind: Fake, Name: Skeleton.Of(port.File)}}}}
	assert.True(t, isStub(plain))
}

func TestOrderOfWork(t *testing.T) {
	app := &App{
		Pages: []Unit{{ID: "about"}, {ID: "calls", Facts: []Fact{{Kind: Permission, Name: "android.permission.READ_PHONE_STATE"}}}, {ID: "feed"},
			{ID: "home", Uses: []string{"bar"}}, {ID: "licences", Uses: []string{"list"}}, {ID: "splash", Entry: true}, {ID: "terms", Uses: []string{"list"}}},
		Components: []Unit{{ID: "bar", Uses: []string{"menu"}}, {ID: "list"}, {ID: "menu", Uses: []string{"bar"}}},
		Edges: []Edge{{From: "splash", To: "home", Kind: Opens}, {From: "home", To: "feed", Kind: Hosts}, {From: "home", To: "about", Kind: Opens},
			{From: "home", To: "calls", Kind: Opens}, {From: "about", To: "licences", Kind: Opens}, {From: "about", To: "home", Kind: Opens}},
	}
	inv := Link(app, nil, nil)
	assert.Equal(t, []string{"splash", "feed", "bar", "menu", "home", "about", "list", "licences", "terms", "calls"}, inv.Order)
	assert.Equal(t, [][]string{{"bar", "menu"}}, inv.Cycles)
}

func TestOrderPutsNeedsFirstInAnyGraph(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		app := &App{}
		for i := range 12 {
			unit := Unit{ID: fmt.Sprint(i)}
			for range random.IntN(3) {
				unit.Uses = append(unit.Uses, fmt.Sprint(random.IntN(12)))
			}
			app.Components = append(app.Components, unit)
		}
		inv := Link(app, nil, nil)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(inv.Order))), 12)
		require.Len(t, inv.Order, 12)
		for _, unit := range app.Components {
			for _, needed := range unit.Uses {
				together := slices.ContainsFunc(inv.Cycles, func(c []string) bool { return slices.Contains(c, unit.ID) && slices.Contains(c, needed) })
				require.True(t, together || slices.Index(inv.Order, needed) <= slices.Index(inv.Order, unit.ID))
			}
		}
	}
}

func TestMermaidKeepsIDsAsText(t *testing.T) {
	app := &App{Pages: []Unit{{ID: "end", Entry: true}, {ID: `登录"]`}}, Edges: []Edge{{From: "end", To: `登录"]`, Kind: Hosts}}}
	assert.Contains(t, Link(app, nil, nil).Mermaid(), "flowchart LR\n  p0([\"end\"])\n  p1[\"登录#34;#93;\"]\n  p0 -.-> p1\n")
}

func TestRisks(t *testing.T) {
	app := &App{
		Facts: []Fact{{Kind: Dependency, Name: "com.squareup.retrofit2:retrofit"}, {Kind: Dependency, Name: "com.acme:pay"}, {Kind: Permission, Name: "android.permission.CAMERA"}},
		Pages: []Unit{{ID: "scan", Facts: []Fact{{Kind: API, Name: "retrofit2.http.GET"}, {Kind: API, Name: "com.acme.pay.Sdk"},
			{Kind: API, Name: "android.hardware.camera2.CameraManager"}, {Kind: API, Name: "android.se.omapi.Reader"}, {Kind: Permission, Name: "android.permission.CAMERA"}}}},
	}
	list := func(table Counterparts) (lines []string) {
		for _, risk := range Risks(app, table) {
			lines = append(lines, fmt.Sprint(risk.Gap, " ", risk.Name, risk.Units))
		}
		return lines
	}
	assert.Equal(t, []string{"none android.se.omapi[scan]", "none com.acme:pay[scan]", "rework android.hardware.camera2[scan]",
		"rework com.squareup.retrofit2:retrofit[scan]", "direct android.permission.CAMERA[scan]"}, list(BuiltInCounterparts()))

	own, err := ParseCounterparts("own.json", []byte(`{"counterparts": [{"match": ["com.acme", "android.permission.CAMERA"], "gap": "rework", "harmony": "ours"}]}`))
	require.NoError(t, err)
	assert.Subset(t, list(append(BuiltInCounterparts(), own...)), []string{"rework com.acme:pay[scan]", "rework android.permission.CAMERA[scan]"})

	for text, cause := range map[string]string{
		`{"counterparts": [{"match": ["a"], "gap": "big"}]}`:    `"gap" of a`,
		`{"counterparts": [{"gap": "none"}]}`:                   `needs "match"`,
		`{"counterparts": [{"match": ["a"], "gap": "direct"}]}`: `needs "harmony"`,
		`{"version": 2, "new": 1}`:                              "upgrade mig",
	} {
		_, err := ParseCounterparts("own.json", []byte(text))
		assert.ErrorContains(t, err, cause)
	}
}

func TestAWrongFolderIsNamed(t *testing.T) {
	for _, c := range []struct {
		files map[string]string
		want  ProjectType
		cause string
	}{
		{map[string]string{"settings.gradle": ""}, HarmonyProject, "swapped"},
		{map[string]string{"AppScope/app.json5": "", "build.gradle": ""}, AndroidProject, "swapped"},
		{map[string]string{"build.gradle": "", "entry/src/main/config.json": ""}, HarmonyProject, "Java or FA era"},
		{map[string]string{"build.gradle": "", "entry/src/main/config.json": ""}, AndroidProject, "Java or FA era"},
		{map[string]string{"pubspec.yaml": "sdk: flutter", "android/build.gradle": ""}, AndroidProject, "Flutter"},
		{map[string]string{"package.json": `{"react-native": "1"}`, "android/build.gradle": ""}, AndroidProject, "React Native"},
		{map[string]string{"[应用]/build-profile.json5": ""}, HarmonyProject, "its folder [应用] is"},
		{map[string]string{"notes.txt": ""}, AndroidProject, "it has no settings.gradle"},
	} {
		dir := t.TempDir()
		for name, text := range c.files {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
		err := RequireProject(dir, c.want)
		require.ErrorContains(t, err, c.cause)
		assert.Equal(t, diag.ExitInput, diag.ExitOf(err))
	}
}

func BenchmarkLink500Pages(b *testing.B) {
	random, words := rand.New(rand.NewPCG(1, 2)), []string{"Order", "User", "Chat", "Team", "Cart", "Video", "Search", "Detail", "List", "Edit", "Setting", "Help"}
	android, harmony := &App{}, &App{}
	for i := range 500 {
		name := words[random.IntN(len(words))] + words[random.IntN(len(words))] + fmt.Sprint("N", i)
		var texts []string
		for range 30 {
			texts = append(texts, fmt.Sprint("text", random.IntN(5000)))
		}
		android.Pages, harmony.Pages = append(android.Pages, page(name+"Activity", Activity, texts...)), append(harmony.Pages, page(name+"Page", Page, texts...))
		for range 3 {
			android.Edges = append(android.Edges, Edge{From: android.Pages[random.IntN(i+1)].ID, To: android.Pages[i].ID, Kind: Opens})
		}
	}
	android.Pages[0].Entry, harmony.Edges = true, android.Edges
	for b.Loop() {
		Link(android, harmony, nil)
	}
}
