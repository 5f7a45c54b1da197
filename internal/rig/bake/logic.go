package bake

import (
	"slices"
	"strings"
	"unicode"

	"mig/internal/rig/app"
)

// maxDepth ends the inlining of functions and components that call themselves.
const maxDepth = 12

// A scope is a Kotlin file or an ArkUI struct: where handlers are read.
type scope struct {
	*project
	file      string
	line      int
	body      tokens
	functions map[string]function
	depth     int
}

type function struct {
	params []string
	body   tokens
}

func (p *project) newScope(file string, line int, body tokens) *scope {
	s := &scope{project: p, file: file, line: line, body: body, functions: map[string]function{}}
	for _, statement := range body.statements() {
		open := statement.index("(")
		if open < 1 || statement.index("{") < open || statement[:open].index("=") >= 0 {
			continue
		}
		f := function{body: statement.block()}
		for _, param := range statement[open].inside.items() {
			f.params = append(f.params, param.text())
		}
		s.functions[statement[open-1].text] = f
	}
	return s
}

// inline gives the body of the function that a statement calls, with its arguments in place.
func (s *scope) inline(call tokens) (tokens, bool) {
	f, ok := s.functions[strings.TrimPrefix(call.text(), "this.")]
	if !ok || !call.at(1).is("(") || s.depth > maxDepth {
		return nil, false
	}
	args := map[string]tokens{}
	for i, item := range call[1].inside.items() {
		if item.isNamed() {
			args[item.text()] = item[2:]
		} else if i < len(f.params) {
			args[f.params[i]] = item
		}
	}
	return f.body.with(args), true
}

func (s *scope) deeper() *scope {
	inner := *s
	inner.depth++
	return &inner
}

// fields gives the class's variables their first values.
func (s *scope) fields() (actions []app.Action) {
	for _, statement := range s.body.statements() {
		if at := statement.index("="); at > 0 {
			name := statement[at-1]
			if colon := statement[:at].index(":"); colon > 0 {
				name = statement[colon-1]
			}
			actions = append(actions, app.Action{Verb: app.Set, Name: name.text, Value: s.expr(statement[at+1:])})
		}
	}
	return actions
}

// handler reads a lambda, from its braces or its arrow on.
func (s *scope) handler(lambda tokens) []app.Action {
	body := lambda
	if arrow := lambda.after("=>"); arrow != nil {
		body = arrow
	}
	if body.at(0).is("{") {
		body = body[0].inside
	}
	if arrow := body.after("->"); arrow != nil {
		body = arrow
	}
	return []app.Action{{Verb: app.Call, Then: s.actions(body)}}
}

// listen wires a handler to a field or switch. The variable that it assigns first holds the value.
func (s *scope) listen(element *app.Element, lambda tokens) {
	if actions := s.handler(lambda)[0].Then; len(actions) > 0 && actions[0].Verb == app.Set {
		element.Bind = actions[0].Name
	}
}

func (s *scope) actions(body tokens) (actions []app.Action) {
	for _, statement := range body.statements() {
		actions = append(actions, s.statement(statement)...)
	}
	return actions
}

// branches splits an if statement. Either branch may go without braces.
func branches(statement tokens) (condition, then, otherwise tokens) {
	unwrap := func(branch tokens) tokens {
		if branch.at(0).is("{") {
			return branch[0].inside
		}
		return branch
	}
	then = statement.from(2)
	if at := then.index("else"); at >= 0 {
		then, otherwise = then[:at], then[at+1:]
	}
	return statement.at(1).inside, unwrap(then), unwrap(otherwise)
}

func (s *scope) statement(statement tokens) []app.Action {
	head, args := statement.at(0), statement.at(1).inside
	one := func(action app.Action) []app.Action {
		action.File, action.Line = s.file, head.line
		return []app.Action{action}
	}
	if body, ok := s.inline(statement); ok {
		return one(app.Action{Verb: app.Call, Then: s.deeper().actions(body)})
	}
	if container, fragment, ok := transaction(statement); ok {
		return one(app.Action{Verb: app.Set, Name: container, Value: app.Literal(fragment)})
	}
	if statement.at(1).is("=") {
		return one(app.Action{Verb: app.Set, Name: head.member(), Value: s.expr(statement[2:])})
	}
	switch head.text {
	case "if":
		condition, then, otherwise := branches(statement)
		return one(app.Action{Verb: app.If, Value: s.expr(condition), Then: s.actions(then), Else: s.actions(otherwise)})
	case "return":
		return one(app.Action{Verb: app.Return})
	case "throw":
		return one(app.Action{Verb: app.Throw, Name: statement.at(statement.index("(")).inside.text()})
	case "AlertDialog.show":
		return one(app.Action{Verb: app.Ask, Dialog: s.arkDialog(args)})
	case "AlertDialog.Builder":
		return one(app.Action{Verb: app.Ask, Dialog: s.androidDialog(statement)})
	}
	switch head.member() {
	case "startActivity":
		return one(app.Action{Verb: app.Open, Name: pageID(args.at(1).inside.item(1).text())})
	case "pushUrl":
		return one(app.Action{Verb: app.Open, Name: args.field("url").text()})
	case "pushPathByName":
		return one(app.Action{Verb: app.Open, Name: args.text()})
	case "replaceUrl":
		return append(one(app.Action{Verb: app.Open, Name: args.field("url").text()}), app.Action{Verb: app.Close})
	case "finish", "back", "pop":
		return one(app.Action{Verb: app.Close})
	case "load":
		return one(app.Action{Verb: app.Fetch})
	}
	return nil
}

// precedence lists the binary operators, loosest first.
var precedence = [][]string{{"||"}, {"&&"}, {"==", "===", "!=", "!=="}, {"<", "<=", ">", ">="}, {"+"}}

func (s *scope) expr(ts tokens) app.Expr {
	if ask, colon := ts.index("?"), ts.index(":"); ask > 0 && colon > ask {
		return app.Apply("?", s.expr(ts[:ask]), s.expr(ts[ask+1:colon]), s.expr(ts[colon+1:]))
	}
	for _, ops := range precedence {
		if at := slices.IndexFunc(ts, func(t token) bool { return slices.ContainsFunc(ops, t.is) }); at > 0 {
			return app.Apply(ts[at].text, s.expr(ts[:at]), s.expr(ts[at+1:]))
		}
	}
	head := ts.at(0)
	switch {
	case head.is("!"):
		return app.Apply("!", s.expr(ts[1:]))
	case head.is("("):
		return s.expr(head.inside)
	case head.is("$r"):
		return app.Literal(s.resources[strings.TrimPrefix(ts.at(1).inside.text(), "app.")])
	case head.is("stringResource"), head.is("colorResource"), head.is("getString"):
		return s.expr(ts.at(1).inside)
	case head.kind != word:
		return app.Literal(head.text)
	case strings.HasPrefix(head.text, "R."):
		return app.Literal(s.resources[head.text[2:]])
	case head.is("true"), head.is("false"), unicode.IsDigit(rune(head.text[0])):
		return app.Literal(head.text)
	case head.member() == "length" && head.text != "length":
		return app.Apply("length", s.expr(tokens{{kind: word, text: strings.TrimSuffix(head.text, ".length")}}))
	case head.member() == strings.ToUpper(head.member()):
		return app.Literal(head.member()) // an enum's constant
	}
	return app.Var(head.member())
}

// constant is the value of an expression that needs no variable.
func (s *scope) constant(ts tokens) string { return s.expr(ts).Eval(nil) }

// A chainLink is one .name(args) { block } of a chain of calls.
type chainLink struct {
	name        string
	args, block tokens
}

func chain(ts tokens) (links []chainLink) {
	for i, t := range ts {
		if t.kind == word && strings.Contains(t.text, ".") && ts.at(i+1).is("(") {
			link := chainLink{name: t.member(), args: ts[i+1].inside}
			if ts.at(i + 2).is("{") {
				link.block = ts[i+2 : i+3]
			}
			links = append(links, link)
		}
	}
	return links
}

// branch reads an if statement of a UI block: each side's elements get its condition.
func (s *scope) branch(statement tokens, read func(tokens) []*app.Element) (elements []*app.Element) {
	condition, then, otherwise := branches(statement)
	add := func(body tokens, when app.Expr) {
		for _, element := range read(body) {
			element.When = append(element.When, when)
			elements = append(elements, element)
		}
	}
	add(then, s.expr(condition))
	add(otherwise, app.Apply("!", s.expr(condition)))
	return elements
}
