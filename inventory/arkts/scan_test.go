package arkts

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/cache"
)

const ets = "entry/src/main/ets/"

// A shop is a copy of the test project.
type shop struct {
	*testing.T
	root, cache string
}

func newShop(t *testing.T) shop {
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	require.NoError(t, err)
	s := shop{t, filepath.Join(t.TempDir(), "商 店"), t.TempDir()}
	for _, file := range archive.Files {
		s.write(file.Name, string(file.Data))
	}
	return s
}

func (s shop) write(name, text string) {
	require.NoError(s, os.MkdirAll(filepath.Dir(filepath.Join(s.root, name)), 0o755))
	require.NoError(s, os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o644))
}

func (s shop) replace(name, old, with string) {
	text, err := os.ReadFile(filepath.Join(s.root, name))
	require.NoError(s, err)
	require.Contains(s, string(text), old)
	s.write(name, strings.ReplaceAll(string(text), old, with))
}

func (s shop) scan() (*inventory.App, []diag.Finding) {
	app, findings, err := Scan(s.Context(), s.root, Options{Cache: s.cache})
	require.NoError(s, err)
	return app, findings
}

func TestScanFindsPagesInEveryRegistry(t *testing.T) {
	app, findings := newShop(t).scan()
	assert.Empty(t, findings)
	var pages, edges []string
	for _, p := range app.Pages {
		pages = append(pages, fmt.Sprintf("%s %s %v entry=%t stub=%t compiled=%t", p.ID, p.Kind, p.Routes, p.Entry, p.Stub, app.Sources[p.File].Compiled))
	}
	assert.Equal(t, []string{
		"cart page [cart] entry=false stub=false compiled=true",
		"confirm-dialog dialog [] entry=false stub=false compiled=true",
		"coupon page [coupon] entry=false stub=true compiled=true",
		"feed tab [] entry=false stub=false compiled=true",
		"forgotten page [] entry=false stub=false compiled=false",
		"help page [pages/Help] entry=false stub=false compiled=true",
		"home page [home] entry=false stub=false compiled=true",
		"index page [pages/Index] entry=true stub=false compiled=true",
		"order page [order] entry=false stub=false compiled=true",
		"pay page [pay] entry=false stub=false compiled=true",
		"review page [review] entry=false stub=true compiled=true",
		"spare page [spare] entry=false stub=false compiled=false",
	}, pages)
	for _, e := range app.Edges {
		edges = append(edges, strings.TrimSpace(fmt.Sprint(e.From, " ", e.Kind, " ", e.To, " ", e.TapText)))
	}
	assert.Equal(t, []string{"cart opens confirm-dialog", "cart opens pay Pay", "feed opens cart", "home hosts feed", "home hosts order", "index hosts home"}, edges)

	cart, _ := app.Unit("cart")
	assert.Equal(t, []string{"price"}, cart.Uses)
	assert.Contains(t, cart.Facts, inventory.Fact{Kind: inventory.String, Name: "cart", Value: "Cart", File: cart.File, Line: 6})
	assert.Subset(t, keys(cart.Facts), []string{"unresolved:gone", "click:Pay", "state:dialog"})
	assert.Equal(t, []string{"dependency:@ohos/axios", "permission:ohos.permission.INTERNET"}, keys(app.Facts))
}

func keys(facts []inventory.Fact) (keys []string) {
	for _, fact := range facts {
		keys = append(keys, fact.Key())
	}
	return keys
}

// inputsOf digests each page's dependencies, as evidence does.
func inputsOf(app *inventory.App) map[string]string {
	digests := map[string]string{}
	for _, page := range app.Pages {
		for _, name := range app.Closure(append(page.Roots, app.Shared...)...) {
			digests[page.ID] += name + app.Sources[name].Digest
		}
	}
	return digests
}

func TestAnEditExpiresExactlyThePagesThatItCanChange(t *testing.T) {
	const (
		all    = "cart confirm-dialog coupon feed forgotten help home index order pay review spare"
		routed = "cart coupon forgotten home index order pay review spare"
		text   = "entry/src/main/resources/base/element/string.json"
	)
	type edit struct{ file, old, with string }
	for name, c := range map[string]struct {
		edits []edit
		want  string
	}{
		"a page":                  {[]edit{{ets + "pages/Cart.ets", "Pay", "Buy"}}, "cart"},
		"a page that is embedded": {[]edit{{ets + "Rules.ets", "1", "2"}}, "home index order"},
		"a tab":                   {[]edit{{ets + "views/Feed.ets", "btn_cart", "btn_card"}}, "feed home index"},
		"a library's component":   {[]edit{{"libs/kit/src/main/ets/widgets/Price.ets", "this.price", "this.cost"}}, "cart"},
		"its unused neighbour":    {[]edit{{"libs/kit/src/main/ets/widgets/Badge.ets", "count", "total"}}, ""},
		"what a barrel exports":   {[]edit{{"libs/kit/src/main/ets/widgets/index.ets", "{ Price }", "{ OldPrice as Price }"}}, "cart"},
		"a translation":           {[]edit{{"entry/src/main/resources/zh/element/string.json", "购物车", "购物袋"}}, "cart"},
		"a colour behind another": {[]edit{{"entry/src/main/resources/base/element/color.json", "#ff0000", "#ee0000"}}, "cart"},
		"a computed string":       {[]edit{{text, "Gold", "Lead"}}, "home index order"},
		"an image":                {[]edit{{"entry/src/main/resources/base/media/logo.svg", "logo", "lego"}}, "feed home index"},
		"a raw file":              {[]edit{{"entry/src/main/resources/rawfile/data/cities.json", "Xi", "Yi"}}, "home index order"},
		"a new string":            {[]edit{{text, "[", `[{"name": "new", "value": "New"},`}}, ""},
		"a route's name":          {[]edit{{"libs/kit/src/main/resources/base/profile/ways.json", `"pay"`, `"buy"`}}, "cart pay"},
		"the Navigation":          {[]edit{{ets + "pages/Index.ets", "(true)", "(false)"}}, routed},
		"the ability":             {[]edit{{ets + "Main.ets", "registerAll();", "registerAll(); dark();"}}, all},
		"native code":             {[]edit{{"entry/src/main/cpp/native.cpp", "int", "long"}}, all},
		"a dependency":            {[]edit{{"entry/oh-package.json5", "2.2.0", "2.3.0"}}, all},
		"signing":                 {[]edit{{"build-profile.json5", "[]", "[{ name: 'mine' }]"}}, ""},
		"line ends":               {[]edit{{ets + "pages/Cart.ets", "\n", "\r\n"}, {ets + "pages/Cart.ets", "import { Price", "\ufeffimport { Price"}}, ""},
		"a new branch": {[]edit{
			{ets + "nav/Routes.ets", "Routes {", "Routes {\n  static readonly New = 'new'"},
			{ets + "pages/Index.ets", "{ HomePage() }\n", "{ HomePage() } else if (name === Routes.New) { ForgottenPage() }\n"},
			{ets + "pages/Index.ets", "@Entry", "import { ForgottenPage } from './Forgotten'\n@Entry"},
		}, "forgotten"},
		"a route put out of use":          {[]edit{{ets + "nav/Registry.ets", "  table.set", "  if (false) table.set"}}, all},
		"a page behind a route's builder": {[]edit{{ets + "pages/Coupon.ets", "优惠券", "券"}}, "coupon"},
		"a new wrapped builder":           {[]edit{{ets + "nav/Registry.ets", "registerAll() {", "registerAll() {\n  table.set('offer', wrapBuilder(couponBuilder));"}}, "coupon"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			app, _ := s.scan()
			before := inputsOf(app)
			for _, e := range c.edits {
				s.replace(e.file, e.old, e.with)
			}
			app, findings := s.scan()
			require.Empty(t, findings)
			after := inputsOf(app)
			var expired []string
			for _, page := range app.Pages {
				if after[page.ID] != before[page.ID] {
					expired = append(expired, page.ID)
				}
			}
			assert.Equal(t, c.want, strings.Join(expired, " "))
		})
	}
}

func TestAFileThatCannotBeReadInFullDependsOnEverything(t *testing.T) {
	s := newShop(t)
	s.replace(ets+"pages/Help.ets", "build()", "native function ?(")
	app, _ := s.scan()
	before := app.Sources["code:all"].Digest
	assert.Contains(t, app.Closure(ets+"pages/Help.ets"), "code:all")
	s.replace(ets+"Rules.ets", "1", "2")
	app, _ = s.scan()
	assert.NotEqual(t, before, app.Sources["code:all"].Digest)
}

func TestWarmScansEqualColdOnes(t *testing.T) {
	s := newShop(t)
	cold, _ := s.scan()
	warm, _ := s.scan()
	s.write(ets+"Rules.ets", "export function level() { return 1 }\n") // the same text, so only this file is parsed again
	partlyWarm, _ := s.scan()
	assert.Equal(t, cold, partlyWarm)
	assert.Equal(t, string(files.EncodeJSON(inventory.Link(nil, cold, nil))), string(files.EncodeJSON(inventory.Link(nil, warm, nil))))
	assert.Equal(t, inputsOf(cold), inputsOf(warm))
}

func TestABadFileCostsOneFinding(t *testing.T) {
	for file, text := range map[string]string{
		ets + "pages/Cart.ets":                             "@Component export struct CartPage { build() { Column( { Text('a",
		ets + "pages/Help.ets":                             "\x00\x01\x02",
		ets + "views/Feed.ets":                             strings.Repeat("x", files.MaxText+1),
		ets + "Rules.ets":                                  strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5000),
		"build-profile.json5":                              "{ modules: [",
		"entry/oh-package.json5":                           "{ name： 'entry' }",
		"entry/src/main/resources/base/element/color.json": `{"color": [{"name"`,
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s := newShop(t)
			s.write(file, text)
			app, findings := s.scan()
			require.Len(t, findings, 1)
			assert.Equal(t, file, findings[0].File)
			assert.Equal(t, diag.Warning, findings[0].Severity)
			_, found := app.Unit("order")
			assert.True(t, found)
		})
	}
}

func TestPlaceholders(t *testing.T) {
	for ui, stub := range map[string]bool{
		``: true,
		`Column() { Text('Help'); Text('帮助页面') }`:                                true,
		`Column() { TitleBar(); Text('Help') }`:                                  true,
		`Column() { Text('Coming soon'); Button('Back').onClick(() => back()) }`: true,
		`Column() { Text('Help').onClick(() => open()) }`:                        false,
		`Column() { this.content.builder() }`:                                    false,
		`Column().onAppear(() => this.dialog.open())`:                            false,
		`Column() { Text(this.text) }`:                                           false,
		`Web({ src: 'https://example.com' })`:                                    false,
		`Column() { Text('a'); Text('b'); Text('c') }`:                           false,
	} {
		s := newShop(t)
		s.write(ets+"pages/Help.ets", "@Entry @Component struct Help { build() { "+ui+" } }")
		app, _ := s.scan()
		help, _ := app.Unit("help")
		assert.Equal(t, stub, help.Stub, ui)
	}
}

func FuzzSummarise(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	require.NoError(f, err)
	for _, file := range archive.Files {
		if isScript(file.Name) {
			f.Add(file.Data)
		}
	}
	f.Fuzz(scanAlone)
}

func scanAlone(t *testing.T, text []byte) {
	in := &inputs{scripts: []cache.Parsed[script]{{Path: "a.ets", Digest: "1", Value: summarise("a.ets", text)}}}
	require.Contains(t, link(&Project{}, in).App.Sources, "a.ets")
}

func TestAnyHalfTypedFileIsScanned(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range archive.Files {
		for i := 0; i < 30 && isScript(file.Name); i++ {
			from := random.IntN(len(file.Data))
			scanAlone(t, slices.Concat(file.Data[:from], file.Data[min(len(file.Data), from+random.IntN(60)):]))
		}
	}
}

// BenchmarkColdScan reads the project that MIG_BENCH_HARMONY names.
func BenchmarkColdScan(b *testing.B) {
	root := os.Getenv("MIG_BENCH_HARMONY")
	if root == "" {
		b.Skip("MIG_BENCH_HARMONY is not set")
	}
	for b.Loop() {
		_, _, err := Scan(b.Context(), root, Options{})
		require.NoError(b, err)
	}
}
