package scaffold

import (
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/ohproject"
	"mig/inventory"
	"mig/inventory/syntax"
)

type route struct {
	Name           string `json:"name"`
	PageSourceFile string `json:"pageSourceFile"`
	BuildFunction  string `json:"buildFunction"`
}

// isListed reports whether a page is opened by this URL, and not by a route's name.
func isListed(page inventory.Unit, name string) bool {
	return strings.HasSuffix(page.File, "/ets/"+name+".ets")
}

// usesRouter reports whether the project's pages are all @Entry ones, which new pages then follow.
func (j *job) usesRouter() bool {
	if j.isLibrary() {
		return false
	}
	listed := 0
	for _, page := range j.Inventory.Harmony.Pages {
		if slices.ContainsFunc(page.Routes, func(name string) bool { return !isListed(page, name) }) {
			return false
		}
		if len(page.Routes) > 0 {
			listed++
		}
	}
	return listed > 0 && !j.hasNavigation()
}

// hasNavigation looks for a host among the app's own listed pages, since one with no destination yet is in no route.
func (j *job) hasNavigation() bool {
	manifest, err := j.Harmony.Document(j.Harmony.Manifest())
	if err == nil && manifest.Root.Get("module", "routerMap") != nil {
		return true
	}
	list, err := j.profile("pages", "main_pages")
	return err == nil && slices.ContainsFunc(list.Root.Get("src").List(), func(page *syntax.Value) bool {
		text, _ := j.Harmony.Read(j.Harmony.Main("ets", page.Text()+".ets")) // a missing page hosts nothing
		return page.Text() != hostPage && strings.Contains(string(text), "Navigation(")
	})
}

// profile opens the file that a key of module.json5 names, and adds both if need be.
func (j *job) profile(key, usual string) (*ohproject.Document, error) {
	manifest, err := j.Harmony.Document(j.Harmony.Manifest())
	if err != nil {
		return nil, err
	}
	module := manifest.Root.Get("module")
	name, ok := strings.CutPrefix(module.Get(key).Text(), "$profile:")
	switch {
	case module.Get(key) == nil && len(module.List()) > 0:
		name = usual
		manifest.Append(module, ohproject.JSON(key)+": "+ohproject.JSON("$profile:"+name))
	case !ok || strings.ContainsAny(name, `/\`):
		return nil, diag.Inputf("%s: %q does not name a $profile file; nothing was written", j.Harmony.Manifest(), key)
	}
	if err := manifest.Save(); err != nil {
		return nil, err
	}
	file := j.Harmony.Main("resources/base/profile", name+".json")
	if !j.Harmony.Exists(file) {
		j.Harmony.Write(file, []byte("{}\n"))
	}
	return j.Harmony.Document(file)
}

func (j *job) listPage(url string) error {
	list, err := j.profile("pages", "main_pages")
	if err != nil || slices.ContainsFunc(list.Root.Get("src").List(), func(page *syntax.Value) bool { return page.Text() == url }) {
		return err
	}
	if err := list.Add(list.Root, "src", ohproject.JSON(url)); err != nil {
		return err
	}
	return list.Save()
}

func (j *job) addRoute(r route) error {
	routes, err := j.profile("routerMap", "route_map")
	if err != nil {
		return err
	}
	for _, page := range j.Inventory.Harmony.Pages {
		if slices.Contains(page.Routes, r.Name) {
			return diag.Inputf("the route %q already leads to %s; rename it, or bind that page in the unit's contract; nothing was written", r.Name, page.File)
		}
	}
	if slices.ContainsFunc(routes.Root.Get("routerMap").List(), func(entry *syntax.Value) bool {
		return entry.Get("name").Text() == r.Name && entry.Get("pageSourceFile").Text() == r.PageSourceFile
	}) {
		return nil
	}
	if err := routes.Add(routes.Root, "routerMap", ohproject.JSON(r)); err != nil {
		return err
	}
	return routes.Save()
}
