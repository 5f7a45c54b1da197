package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/inventory/syntax"
)

// The risks that both languages have. Each language adds its own check.
func neverReleased(kinds []string, check func(*pass, *node)) rule {
	return rule{name: "never-released", warn: true, on: kinds, check: check,
		doc: "a page starts a listener, timer or subscription that nothing in its file ends", fix: "end it where the page goes away"}
}

func outlivedContext(kinds []string, check func(*pass, *node)) rule {
	return rule{name: "outlived-context", warn: true, on: kinds, check: check,
		doc: "a page, a view or its context is held by something that outlives it",
		fix: "hold the application's context or a weak reference, or clear it where the page goes away"}
}

func uiOffMainThread(kinds []string, check func(*pass, *node)) rule {
	return rule{name: "ui-off-main-thread", warn: true, on: kinds, check: check,
		doc: "the UI is touched off the main thread", fix: "return the result, and update the UI on the main thread"}
}

func arkTSRiskRules() []rule {
	return []rule{
		neverReleased(on("call_expression"), checkStructReleases),
		outlivedContext(on("assignment_expression", "call_expression"), when(leaksComponent)),
		uiOffMainThread(on("call_expression"), when(touchesUIInWorker)),
		{name: "json-cast-to-class", warn: true,
			doc: "`JSON.parse` gives a plain object, which lacks the methods of the class that it is cast to",
			fix: "cast to an interface, and copy the fields into a new instance",
			on:  on("as_expression", "variable_declarator"), check: checkJSONCast},
	}
}

func checkStructReleases(p *pass, call *node) {
	receiver, method := methodCall(call)
	if method != "setInterval" && method != "on" && method != "subscribe" || !enclosingClass(call).Is(syntax.Struct) {
		return
	}
	var release string
	switch {
	case method == "setInterval" && receiver == nil && !p.mentions("clearInterval", "clearTimeout"):
		release = "clearInterval"
	case method == "on" && p.outlivesPages(receiver) && !p.callsOff(receiver):
		release = lastName(receiver) + ".off"
	case method == "subscribe" && p.outlivesPages(receiver) && !p.mentions("unsubscribe"):
		release = lastName(receiver) + ".unsubscribe"
	default:
		return
	}
	p.reportf(call, "%s has no %s in this file", excerpt(call.Child("function")), release).Fix = "call " + release + " in aboutToDisappear"
}

// outlivesPages tells a system-wide source of events from an object that goes with its page.
func (p *pass) outlivesPages(source *node) bool {
	return isSystemImport(p.declarationOf(source)) || lastName(source) == "eventHub" ||
		strings.Contains(ownMember(source).Child("value").Text(), "matchMediaSync")
}

func (p *pass) callsOff(source *node) bool {
	for n := range p.tree.Root.All() {
		if receiver, method := methodCall(n); method == "off" && lastName(receiver) == lastName(source) {
			return true
		}
	}
	return false
}

func lastName(n *node) string {
	if n.Is("non_null_expression") {
		n = n.NamedChild(0)
	}
	if n.Is("member_expression") {
		n = n.Child("property")
	}
	return n.Text()
}

func leaksComponent(p *pass, n *node) bool {
	if receiver, method := methodCall(n); method == "setOrCreate" {
		return argument(n, 1).Is("this") && p.isGlobal(receiver, "AppStorage") && enclosingClass(n).Is(syntax.Struct) && !p.mentions("delete")
	}
	holder := n.Child("left")
	if !n.Child("right").Is("this") || !enclosingClass(n).Is(syntax.Struct) || !p.isStatic(holder) {
		return false
	}
	for other := range p.tree.Root.All() {
		if other.Is("assignment_expression") && other.Child("right").Is("undefined", "null") && other.Child("left").Text() == holder.Text() {
			return false
		}
	}
	return true
}

// isStatic reports whether a variable lives as long as the process does.
func (p *pass) isStatic(variable *node) bool {
	if owner := variable.Child("object"); variable.Is("member_expression") {
		return p.isGlobal(owner, "globalThis") || isClass(p.declarationOf(owner))
	}
	declaration := p.declarationOf(variable)
	return declaration.Is("variable_declarator") && declaration.Enclosing("statement_block") == nil
}

func touchesUIInWorker(p *pass, call *node) bool {
	receiver, _ := methodCall(call)
	if !receiver.Is("identifier") || !slices.Contains([]string{"AppStorage", "AppStorageV2", "PersistentStorage", "promptAction", "router", "AlertDialog"}, receiver.Text()) {
		return false
	}
	if declaration := p.declarationOf(receiver); declaration != nil && !isSystemImport(declaration) {
		return false
	}
	// Only a worker's own script has a workerPort.
	return call.Enclosing("function_declaration").Decorator("Concurrent") != nil || p.mentions("workerPort") && enclosingClass(call) == nil
}

func checkJSONCast(p *pass, n *node) {
	value, target := n.NamedChild(0), n.NamedChild(1)
	if n.Is("variable_declarator") {
		value, target = n.Child("value"), typeOf(n)
	}
	if !p.isJSONParse(value) {
		return
	}
	if target.Is("array_type") {
		target = target.NamedChild(0)
	} else if typeName(target).Text() == "Array" {
		target = target.Child("type_arguments").NamedChild(0)
	}
	for _, member := range p.classOf(typeName(target)).Child("body").NamedChildren() {
		if name := member.Child("name").Text(); member.Is("method_definition") && member.First("static") == nil && name != "constructor" {
			p.reportf(n, "the result of `JSON.parse` is no %s: it lacks the method %s", typeName(target).Text(), name)
			return
		}
	}
}

// classOf finds a class in this file, or in the one that a relative import names.
func (p *pass) classOf(name *node) *node {
	declaration := p.declarationOf(name)
	if from, _ := declaration.Child("source").StringValue(); strings.HasPrefix(from, ".") {
		file := filepath.Join(filepath.Dir(p.absolute), filepath.FromSlash(strings.TrimSuffix(from, ".ets")+".ets"))
		declaration = nil
		for _, statement := range p.place.imported.get(file, func() *node { return parseImported(file) }).NamedChildren() {
			if candidate := unwrapDeclaration(statement); candidate.Child("name").Text() == name.Text() {
				declaration = candidate
			}
		}
	}
	if !isClass(declaration) {
		return nil
	}
	return declaration
}

// parseImported gives nil for a file that cannot be read, which is not this file's fault.
func parseImported(file string) *node {
	text, err := files.ReadText(file)
	if err != nil {
		return nil
	}
	tree, err := syntax.ParseArkTS(text)
	if err != nil {
		return nil
	}
	return tree.Root
}
