package bake

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"mig/internal/rig/app"
	"mig/inventory"
)

// An xmlNode is an element of a manifest or a resource file.
type xmlNode struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []xmlNode  `xml:",any"`
}

func (n xmlNode) attr(name string) string {
	if i := slices.IndexFunc(n.Attrs, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return n.Attrs[i].Value
	}
	return ""
}

// all lists the descendants along a path of tags.
func (n xmlNode) all(tags ...string) (found []xmlNode) {
	if len(tags) == 0 {
		return []xmlNode{n}
	}
	for _, child := range n.Children {
		if child.XMLName.Local == tags[0] {
			found = append(found, child.all(tags[1:]...)...)
		}
	}
	return found
}

type androidProject struct {
	*project
	main    string            // the module's src/main
	classes map[string]*scope // by the name of the class that its file is called after
}

// A Build is what Gradle reads from a module's build script.
type Build struct {
	ApplicationID, Namespace string
	Flavors                  []string
}

// AndroidBuild reads a module's build script, and reports whether it has one.
func AndroidBuild(root, module string) (build Build, ok bool) {
	p := newProject(root)
	script := append(p.lex(module+"/build.gradle.kts"), p.lex(module+"/build.gradle")...)
	script.walk(func(rest tokens) {
		value := rest.at(1).text
		if value == "=" {
			value = rest.at(2).text
		}
		switch rest[0].text {
		case "applicationId":
			build.ApplicationID = cmp.Or(build.ApplicationID, value)
		case "namespace":
			build.Namespace = value
		case "productFlavors":
			for _, flavor := range rest.block().statements() {
				if flavor.at(0).is("create") {
					flavor = flavor.at(1).inside
				}
				build.Flavors = append(build.Flavors, flavor.text())
			}
		}
	})
	return build, len(script) > 0
}

// Android bakes one application module.
func Android(root, module string, build Build) (*app.Program, []Problem) {
	p := &androidProject{newProject(root), module + "/src/main", map[string]*scope{}}
	p.program.ID, p.program.Module, p.program.Signed = build.ApplicationID, module, true
	var sources []string
	_ = fs.WalkDir(os.DirFS(root), p.main, func(file string, _ fs.DirEntry, _ error) error {
		kind, _, _ := strings.Cut(path.Base(path.Dir(file)), "-")
		name, _, _ := strings.Cut(path.Base(file), ".")
		switch {
		case path.Ext(file) == ".kt":
			sources = append(sources, file)
		case path.Dir(file) == p.main+"/res/values":
			for _, value := range p.xml(file).Children {
				p.resources[value.XMLName.Local+"."+value.attr("name")] = strings.ReplaceAll(value.Text, `\'`, "'")
			}
		case path.Dir(path.Dir(file)) == p.main+"/res":
			p.resources[kind+"."+name] = name
		}
		return nil
	})
	for _, file := range sources {
		p.compile(file)
	}
	for _, activity := range p.xml(p.main+"/AndroidManifest.xml").all("application", "activity") {
		p.addPage(activity, build.Namespace)
	}
	return &p.program, p.problems
}

func (p *androidProject) xml(file string) (node xmlNode) {
	text, _ := p.read(file)
	var broken *xml.SyntaxError
	if err := xml.Unmarshal([]byte(text), &node); errors.As(err, &broken) {
		p.fail(Resource, file, token{line: broken.Line}, "mismatched tag.")
	}
	return node
}

func (p *androidProject) compile(file string) {
	source := p.lex(file)
	p.notice(source)
	source.walk(func(rest tokens) {
		name, isResource := strings.CutPrefix(rest[0].text, "R.")
		kind, _, _ := strings.Cut(name, ".")
		_, known := p.resources[name]
		if isResource && !known && slices.Contains([]string{"string", "color", "layout", "drawable"}, kind) {
			p.fail(Type, file, rest[0], "Unresolved reference '%s'.", rest[0].member())
		}
	})
	class := source.after("class")
	s := p.newScope(file, class.at(0).line, append(slices.Clone(class.block()), source...))
	p.classes[strings.TrimSuffix(path.Base(file), ".kt")] = s
}

func (p *androidProject) addPage(activity xmlNode, namespace string) {
	name := activity.attr("name")
	if strings.HasPrefix(name, ".") {
		name = namespace + name
	}
	symbol := token{text: name}.member()
	class, ok := p.classes[symbol]
	if !ok {
		return
	}
	page := &app.Page{ID: pageID(symbol), Name: name, File: class.file, Line: class.line, Exported: activity.attr("exported") == "true"}
	page.Root = views{class, p, page}.content()
	for _, data := range activity.all("intent-filter", "data") {
		p.program.Links[data.attr("scheme")+"://"+data.attr("host")] = page.ID
	}
	if slices.ContainsFunc(activity.all("intent-filter", "category"), func(n xmlNode) bool { return strings.HasSuffix(n.attr("name"), ".LAUNCHER") }) {
		p.program.Entry, p.program.Pages = name, append([]*app.Page{page}, p.program.Pages...)
	} else {
		p.program.Pages = append(p.program.Pages, page)
	}
}

// snake turns the names of view binding back into those of resources.
func snake(name string) string { return strings.Join(inventory.Words(name), "_") }

// transaction recognises the statement that puts a fragment into a container.
func transaction(statement tokens) (container, fragment string, ok bool) {
	args := statement.after(".replace").at(0).inside
	return args.at(0).member(), args.item(1).text(), strings.HasPrefix(args.text(), "R.id.")
}

func (s *scope) androidDialog(builder tokens) *app.Dialog {
	dialog := &app.Dialog{}
	for _, link := range chain(builder) {
		switch link.name {
		case "setTitle":
			dialog.Title = s.expr(link.args)
		case "setMessage":
			dialog.Message = s.expr(link.args)
		case "setNegativeButton", "setPositiveButton":
			dialog.Choices = append(dialog.Choices, app.Choice{Label: s.expr(link.args.item(0)), Do: s.handler(link.block)})
		}
	}
	return dialog
}
