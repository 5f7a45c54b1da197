package phone

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"mig/internal/rig/app"
)

// An installation is the modules of one app, by name.
type installation struct {
	modules map[string]*app.Program
	number  int // new with each installation
}

// entry is the module that the app starts in.
func (i *installation) entry() *app.Program {
	for _, name := range slices.Sorted(maps.Keys(i.modules)) {
		if i.modules[name].Entry != "" {
			return i.modules[name]
		}
	}
	return &app.Program{}
}

func (p *Phone) install(modules ...*app.Program) {
	id := modules[0].ID
	p.stop(id)
	if p.installed[id] == nil {
		p.installed[id] = &installation{modules: map[string]*app.Program{}}
	}
	for _, module := range modules {
		p.installed[id].modules[module.Module] = module
	}
	p.installed[id].number = p.nextNumber()
	p.installs++
}

// uninstall reports whether the app was there.
func (p *Phone) uninstall(id string) bool {
	_, ok := p.installed[id]
	p.stop(id)
	delete(p.installed, id)
	return ok
}

// A process is a running app.
type process struct {
	program    *app.Program
	pid        int
	baseURL    string
	stack      []*view
	dialog     *app.Dialog
	focus      *app.Element
	keyboard   bool
	background bool
	frozen     bool
	movingTill time.Time     // the end of a page transition
	answered   chan struct{} // closed when the request that the last call made has ended
}

// A view is an open page.
type view struct {
	*app.Page
	vars    app.Vars
	items   []app.Vars
	entered map[*app.Element]string // the content of fields, and the state of switches
	scroll  map[*app.Element]int    // pixels
}

// front is the page that the user sees, or nil.
func (p *Phone) front() *view {
	if p.process == nil || p.process.background || len(p.process.stack) == 0 {
		return nil
	}
	return p.process.stack[len(p.process.stack)-1]
}

// frontApp is the id of the app that has the focus.
func (p *Phone) frontApp() string {
	switch {
	case p.is(Locked):
		return p.systemUI()
	case p.front() == nil:
		return pick(p, "com.android.launcher3", p.systemUI())
	case p.is(OtherApp):
		return "com.example.other"
	}
	return p.process.program.ID
}

func (p *Phone) systemUI() string { return pick(p, "com.android.systemui", "com.ohos.sceneboard") }

func (p *Phone) stop(id string) {
	if p.process != nil && p.process.program.ID == id {
		p.process = nil
	}
}

// launch starts an app on a page. An app that runs already only comes to the
// front and ignores the arguments, which is reported as false.
func (p *Phone) launch(program *app.Program, page *app.Page, arguments map[string]string) bool {
	if p.process != nil && p.process.program == program && len(p.process.stack) > 0 {
		p.process.background = false
		if page != program.Pages[0] {
			p.openPage(page)
		}
		return page != program.Pages[0]
	}
	argument := func(name string) string {
		if slices.Contains(program.Arguments, name) {
			return arguments[name]
		}
		return ""
	}
	p.process = &process{program: program, pid: p.nextNumber(), baseURL: cmp.Or(argument("mig_base_url"), program.BaseURL)}
	if wrong, ok := p.holds(WrongScreen); ok {
		p.openPage(cmp.Or(program.Page(wrong), program.Pages[len(program.Pages)-1]))
		return true
	}
	p.openPage(page)
	if name := argument("mig_page"); name != "" && name != page.ID && p.process != nil {
		p.perform(p.front(), []app.Action{{Verb: app.Open, Name: name, File: page.File, Line: page.Line}})
	}
	return true
}

func (p *Phone) openPage(page *app.Page) {
	v := &view{Page: page, vars: app.Vars{}, entered: map[*app.Element]string{}, scroll: map[*app.Element]int{}}
	p.process.stack = append(p.process.stack, v)
	p.turnPage()
	p.perform(v, page.Start)
}

func (p *Phone) closePage(v *view) {
	p.process.stack = slices.DeleteFunc(p.process.stack, func(open *view) bool { return open == v })
	p.turnPage()
}

func (p *Phone) turnPage() {
	p.process.focus, p.process.keyboard, p.process.dialog = nil, false, nil
	if p.settings["global/transition_animation_scale"] != "0" {
		p.process.movingTill = time.Now().Add(time.Duration(p.Pace * float64(300*time.Millisecond)))
	}
}

// perform runs a page's actions, and reports whether they ended early.
func (p *Phone) perform(v *view, actions []app.Action) (returned bool) {
	for _, action := range actions {
		if p.process == nil {
			return true
		}
		switch action.Verb {
		case app.Set:
			v.vars[action.Name] = action.Value.Eval(v.vars)
		case app.If:
			branch := action.Else
			if action.Value.Holds(v.vars) {
				branch = action.Then
			}
			if p.perform(v, branch) {
				return true
			}
		case app.Call:
			p.perform(v, action.Then)
		case app.Return:
			return true
		case app.Open:
			// ArkUI's router only rejects a promise for a page that is not there.
			if page := p.process.program.Page(action.Name); page != nil {
				p.openPage(page)
			} else if p.isAndroid() {
				p.crash("Unable to find explicit activity class for "+action.Name, action.File, action.Line)
			} else {
				return true
			}
		case app.Close:
			p.closePage(v)
		case app.Fetch:
			p.fetch(v)
		case app.Ask:
			p.process.dialog = action.Dialog
		case app.Throw:
			p.crash(action.Name, action.File, action.Line)
		}
	}
	return false
}
