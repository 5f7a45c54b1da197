package bake

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"mig/internal/rig/app"
	"mig/inventory"
)

// A Module is one entry of the root build-profile.json5.
type Module struct {
	Name, Dir string
	Type      string // entry, feature, shared or har
}

// A Profile is what hvigor reads before it builds.
type Profile struct {
	Modules []Module
	// Products maps each product to whether it is signed.
	Products map[string]bool
}

// HarmonyProfile reads a project's build-profile.json5. It has no modules outside a project.
func HarmonyProfile(root string) Profile {
	p := newProject(root)
	config := p.lex("build-profile.json5")
	profile := Profile{Products: map[string]bool{}}
	for _, product := range config.field("app", "products").list() {
		profile.Products[product.field("name").text()] = product.field("signingConfig") != nil && len(config.field("app", "signingConfigs").list()) > 0
	}
	for _, module := range config.field("modules").list() {
		dir := path.Clean(module.field("srcPath").text())
		kind := p.lex(dir+"/src/main/module.json5").field("module", "type").text()
		profile.Modules = append(profile.Modules, Module{module.field("name").text(), dir, kind})
	}
	return profile
}

// A harmonyProject holds the sources that a module's entry points import. The
// real compiler sees no others either.
type harmonyProject struct {
	*project
	sources map[string]tokens
	structs map[string]*scope
}

// Harmony bakes a source set, "main" or "ohosTest", of one module.
func Harmony(root string, module Module, sourceSet string) (*app.Program, []Problem) {
	p := &harmonyProject{newProject(root), map[string]tokens{}, map[string]*scope{}}
	dir := path.Join(module.Dir, "src", sourceSet)
	for _, owner := range []string{"AppScope", module.Dir + "/src/main"} {
		p.readResources(owner + "/resources/base")
	}
	config := p.lex(dir + "/module.json5").field("module")
	p.program.ID = p.lex("AppScope/app.json5").field("app", "bundleName").text()
	p.program.Module, p.program.Entry = config.field("name").text(), config.field("mainElement").text()
	if sourceSet == "ohosTest" {
		p.readTests(dir + "/ets/test/List.test.ets")
		return &p.program, p.problems
	}

	first := ""
	for _, ability := range config.field("abilities").list() {
		p.compile(path.Join(dir, ability.field("srcEntry").text()), dir+"/module.json5", token{}).walk(func(rest tokens) {
			if rest[0].member() == "loadContent" {
				first = rest.at(1).inside.text()
			}
		})
		for _, skill := range ability.field("skills").list() {
			for _, uri := range skill.field("uris").list() {
				p.program.Links[uri.field("scheme").text()+"://"+uri.field("host").text()] = uri.field("host").text()
			}
		}
	}
	profileFile := func(key string) string {
		return dir + "/resources/base/profile/" + strings.TrimPrefix(config.field(key).text(), "$profile:") + ".json"
	}
	for _, name := range p.lex(profileFile("pages")).field("src").list() {
		p.addPage(name.text(), dir+"/ets/"+name.text()+".ets", profileFile("pages"), name.text() == first)
	}
	for _, route := range p.lex(profileFile("routerMap")).field("routerMap").list() {
		p.addPage(route.field("name").text(), path.Join(module.Dir, route.field("pageSourceFile").text()), profileFile("routerMap"), false)
	}
	return &p.program, p.problems
}

func pageID(symbol string) string { return inventory.ShortID(symbol) }

func (p *harmonyProject) readResources(dir string) {
	for _, group := range []string{"element", "media"} {
		entries, _ := os.ReadDir(filepath.Join(p.root, dir, group))
		for _, entry := range entries {
			if group == "media" {
				name := strings.TrimSuffix(entry.Name(), path.Ext(entry.Name()))
				p.resources["media."+name] = name
				continue
			}
			for _, kind := range p.lex(path.Join(dir, group, entry.Name())).list() {
				for _, resource := range kind.from(2).list() {
					p.resources[kind.text()+"."+resource.field("name").text()] = resource.field("value").text()
				}
			}
		}
	}
}

// compile checks a file and all that it imports, and registers their structs.
func (p *harmonyProject) compile(file, importer string, at token) tokens {
	if source, done := p.sources[file]; done {
		return source
	}
	if _, ok := p.read(file); !ok {
		p.fail(Import, importer, at, "Cannot find module '%s' or its corresponding type declarations.", strings.TrimSuffix(file, ".ets"))
		return nil
	}
	source := p.lex(file)
	p.sources[file] = source
	p.notice(source)
	source.walk(func(rest tokens) {
		t, next := rest[0], rest.at(1)
		switch {
		case t.is("from") && next.kind == quoted && strings.HasPrefix(next.text, "."):
			p.compile(path.Join(path.Dir(file), next.text)+".ets", file, next)
		case t.is("struct"):
			p.structs[next.text] = p.newScope(file, t.line, rest.block())
		case t.is(":") && next.is("any"):
			p.fail(AnyType, file, next, `Use explicit types instead of "any", "unknown" (arkts-no-any-unknown)`)
		case t.is("var"):
			p.fail(VarWord, file, t, `Use "let" instead of "var" (arkts-no-var)`)
		case t.is("$r") && strings.HasPrefix(next.inside.text(), "app."):
			if _, ok := p.resources[strings.TrimPrefix(next.inside.text(), "app.")]; !ok {
				p.fail(Resource, file, t, "Unknown resource name '%s'.", next.inside[0].member())
			}
		}
	})
	return source
}

func (p *harmonyProject) addPage(name, file, listedIn string, first bool) {
	source := p.compile(file, listedIn, token{})
	if entry := source.after("@Entry"); entry != nil {
		source = entry
	}
	symbol := source.after("struct").text()
	component, ok := p.structs[symbol]
	if !ok {
		return
	}
	page := &app.Page{ID: pageID(symbol), Name: name, File: file, Line: component.line, Root: newElement(app.Stack, "Stack")}
	page.Root.Width, page.Root.Height = app.Fill, app.Fill
	page.Root.Children = arkUI{component, p.structs, page}.instance(nil)
	if first {
		p.program.Pages = append([]*app.Page{page}, p.program.Pages...)
	} else {
		p.program.Pages = append(p.program.Pages, page)
	}
}

// readTests finds the Hypium cases. No test code runs: a case fails only when it
// calls assertFail, or asserts that two different literals are equal.
func (p *harmonyProject) readTests(list string) {
	source := p.compile(list, list, token{})
	source.walk(func(rest tokens) {
		if rest[0].is("from") {
			p.sources[path.Join(path.Dir(list), rest.at(1).text)+".ets"].walk(p.readSuite)
		}
	})
}

func (p *harmonyProject) readSuite(call tokens) {
	if !call[0].is("describe") {
		return
	}
	s := p.newScope("", 0, nil)
	suite := call.at(1).inside
	suite.walk(func(call tokens) {
		if !call[0].is("it") {
			return
		}
		test := app.Test{Suite: suite.text(), Name: call.at(1).inside.text()}
		call.at(1).inside.walk(func(rest tokens) {
			got, want := s.expr(rest.at(1).inside), s.expr(rest.at(3).inside)
			differ := rest.at(2).is(".assertEqual") && got.Op == "" && want.Op == "" && got.Text != want.Text
			if rest[0].is("expect") && (differ || rest.at(2).is(".assertFail")) {
				test.Failure = "expect " + got.Text + " equals " + want.Text
			}
		})
		p.program.Tests = append(p.program.Tests, test)
	})
}
