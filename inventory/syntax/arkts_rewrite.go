package syntax

import (
	"bytes"
	"slices"
)

// rewriteArkTS turns ArkTS into TypeScript with the same lines:
//
//	struct A               class  A
//	Row(a) { … }           Row(a)(()=>{ … })
//	{ .width(1) }          { _.width(1) }
//	@Builder function f    @Builder class _{}function f
//	import lazy { A }      import      { A }
func rewriteArkTS(source []byte) (masked []byte, insertions []insertion) {
	r := arkRewriter{source: source, masked: bytes.Clone(source), tokens: lexScript(source), scopes: []arkScope{{kind: arkFile}}}
	for i := range r.tokens {
		r.step(i)
	}
	return r.masked, r.insertions
}

type arkScopeKind int

const (
	arkFile arkScopeKind = iota
	arkBlock
	arkUI
	arkClass
	arkObject
	arkBrackets
)

type arkScope struct {
	kind arkScopeKind
	open int // the token that opened it
	// What the next brace or colon in this scope belongs to.
	inClassHead, inFunctionHead, inCase, inDecorators bool
}

type arkRewriter struct {
	source, masked []byte
	tokens         []scriptToken
	scopes         []arkScope
	insertions     []insertion
	lastOpen       int // the opening token of the brackets that closed last
	caseColon      int
}

func (r *arkRewriter) is(i int, texts ...string) bool {
	if i < 0 || i >= len(r.tokens) {
		return false
	}
	text := r.source[r.tokens[i].start:r.tokens[i].end]
	return slices.ContainsFunc(texts, func(want string) bool { return want == string(text) })
}

func (r *arkRewriter) isWord(i int) bool { return i >= 0 && i < len(r.tokens) && r.tokens[i].word }

func (r *arkRewriter) insert(at int, text string) {
	r.insertions = append(r.insertions, insertion{at, text})
}

func (r *arkRewriter) step(i int) {
	token, scope := r.tokens[i], &r.scopes[len(r.scopes)-1]
	if token.word && r.is(i-1, ".", "@") {
		return
	}
	if token.word && scope.inDecorators {
		scope.inDecorators = false
		r.holdDecorators(i)
	}
	switch string(r.source[token.start:token.end]) {
	case "@":
		scope.inDecorators = scope.kind == arkFile || scope.kind == arkBlock
	case "struct":
		if r.isWord(i+1) && r.is(i+2, "{", "<", "extends", "implements") {
			copy(r.masked[token.start:], "class ")
			scope.inClassHead = true
		}
	case "class", "interface", "enum":
		scope.inClassHead = r.isWord(i+1) || r.is(i+1, "{")
	case "function":
		scope.inFunctionHead = true
	case "lazy":
		if r.is(i-1, "import") && !r.is(i+1, "from", ",") {
			copy(r.masked[token.start:], "    ")
		}
	case "abstract", "accessor", "in", "instanceof":
		// As the name of a member, the grammar would take it for a keyword.
		isModifier := r.is(i, "abstract", "accessor")
		if scope.kind == arkClass && (r.is(i+1, ":", "?", "=") || isModifier && r.is(i+1, "!", "(", "<", ";", "}")) {
			r.masked[token.start] = '_'
		}
	case "case", "default":
		scope.inCase = scope.kind == arkBlock
	case ":":
		if scope.inCase {
			scope.inCase, r.caseColon = false, i
		}
	case ";":
		scope.inClassHead, scope.inFunctionHead = false, false
	case ".":
		if r.is(i-1, "{", ";") {
			r.insert(token.start, "_")
		}
	case "(", "[", "${":
		r.scopes = append(r.scopes, arkScope{kind: arkBrackets, open: i})
	case "{":
		r.openBrace(i, scope)
	case ")", "]", "}":
		if scope.kind == arkUI {
			r.insert(token.end, ")")
		}
		if r.lastOpen = scope.open; len(r.scopes) > 1 {
			r.scopes = r.scopes[:len(r.scopes)-1]
		}
	}
}

// holdDecorators gives a class to decorators that stand before something else,
// because the grammar lets only classes and their members have them.
func (r *arkRewriter) holdDecorators(i int) {
	keyword := i
	for r.is(keyword, "export", "default", "declare", "async") {
		keyword++
	}
	if r.is(keyword, "function", "type", "interface", "enum", "const", "let") {
		r.insert(r.tokens[i].start, " class _{}")
	}
}

func (r *arkRewriter) openBrace(i int, scope *arkScope) {
	kind := arkBlock
	switch {
	case scope.inClassHead:
		kind = arkClass
	case r.is(i-1, ")") && !scope.inFunctionHead && r.callsComponent(scope.kind):
		kind = arkUI
		r.insert(r.tokens[i-1].end, "(()=>")
	case i-1 != r.caseColon && r.is(i-1, "(", "[", "${", ",", "=", "?", ":", "|", "&", "<", "...", "return", "as"):
		if kind = arkObject; r.is(i+1, ".") {
			kind = arkBlock
			r.insert(r.tokens[i].start, "()=>")
		}
	}
	if kind != arkObject {
		scope.inClassHead, scope.inFunctionHead = false, false
	}
	r.scopes = append(r.scopes, arkScope{kind: kind, open: i})
}

// callsComponent tells a call from a method's parameters or a statement's
// condition, for the brackets that closed last.
func (r *arkRewriter) callsComponent(in arkScopeKind) bool {
	callee := r.lastOpen - 1
	if !r.isWord(callee) && !r.is(callee, ">") || r.is(callee, "if", "for", "while", "switch", "catch", "with", "await") {
		return false
	}
	if in == arkClass || in == arkObject {
		return r.is(callee-1, "=>", ":")
	}
	return in != arkFile
}
