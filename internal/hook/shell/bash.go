package shell

import (
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// pipeFile is what a process substitution expands to.
const pipeFile = "/dev/fd/63"

func (r *reader) readBash(line string) (parsed bool) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return false
	}
	// Where the line gives a default for a variable that is not known, that is the best guess.
	syntax.Walk(file, func(node syntax.Node) bool {
		if use, ok := node.(*syntax.ParamExp); ok && use.Param != nil && use.Exp != nil && use.Exp.Op == syntax.DefaultUnsetOrNull && r.lookUp(use.Param.Value) == Unknown {
			r.variables[use.Param.Value] = []string{""}
		}
		return true
	})
	r.statements(file.Stmts)
	return true
}

func (r *reader) subshell() *reader {
	sub := *r
	sub.variables = maps.Clone(r.variables)
	return &sub
}

func (r *reader) statements(list []*syntax.Stmt) {
	for _, statement := range list {
		r.statement(statement, text(Unknown))
	}
}

// statement takes every branch, since any of them may run.
func (r *reader) statement(s *syntax.Stmt, input func() string) {
	r.steps++
	for _, redirect := range s.Redirs {
		switch target := strings.Join(r.fields([]*syntax.Word{redirect.Word}), " "); redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll, syntax.RdrInOut:
			r.change(Write, target)
		case syntax.DplOut:
			if strings.Trim(target, "0123456789-") != "" {
				r.change(Write, target)
			}
		case syntax.Hdoc, syntax.DashHdoc:
			body, _ := expand.Document(r.expansion(), redirect.Hdoc)
			input = text(body)
		case syntax.WordHdoc:
			input = text(target)
		case syntax.RdrIn:
			if input = r.content(target); target == pipeFile {
				input = r.printed()
			}
		}
	}

	switch command := s.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		words := r.fields(command.Args)
		r.assign(command.Assigns)
		if len(words) > 0 && !r.function(words, input) {
			r.call(words, input)
		}
	case *syntax.DeclClause:
		r.assign(command.Args)
	case *syntax.Subshell:
		r.subshell().statements(command.Stmts)
	case *syntax.BinaryCmd:
		if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
			left, right := r.subshell(), r.subshell()
			left.statement(command.X, input)
			right.statement(command.Y, left.printed())
			r.output = right.output
		} else {
			r.statement(command.X, input)
			r.statement(command.Y, input)
		}
	case *syntax.IfClause:
		r.branches(command)
	case *syntax.FuncDecl:
		if r.subshell().statement(command.Body, input); command.Name != nil {
			r.functions[command.Name.Value] = command.Body
		}
	case *syntax.ForClause:
		if over, ok := command.Loop.(*syntax.WordIter); ok && len(over.Items) > 0 {
			r.loop(over.Name.Value, r.fields(over.Items), command.Do)
		} else {
			r.statements(command.Do)
		}
	case *syntax.WhileClause:
		before := len(r.Calls)
		r.statements(command.Cond)
		if len(r.Calls) > before && r.Calls[before].Name == "read" {
			r.loop(last(r.Calls[before].Args), strings.Split(input(), "\n"), command.Do)
		} else {
			r.statements(command.Do)
		}
	default:
		syntax.Walk(command, func(node syntax.Node) bool {
			inner, ok := node.(*syntax.Stmt)
			if ok {
				r.statement(inner, input)
			}
			return !ok
		})
	}
}

// branches goes on from the state that the first branch leaves.
func (r *reader) branches(clause *syntax.IfClause) {
	r.statements(clause.Cond)
	if clause.Else != nil {
		r.subshell().branches(clause.Else)
	}
	r.statements(clause.Then)
}

// function follows a call of one that the line defined.
func (r *reader) function(words []string, input func() string) bool {
	body, defined := r.functions[words[0]]
	if defined {
		outer := r.variables["@"]
		r.variables["@"] = words[1:]
		r.nested(func() { r.statement(body, input) })
		r.variables["@"] = outer
	}
	return defined
}

func (r *reader) printed() func() string {
	if r.output == nil {
		return text(Unknown)
	}
	return r.output
}

func (r *reader) loop(variable string, values []string, body []*syntax.Stmt) {
	for i, value := range values {
		if i > 0 && r.steps > mostCalls {
			break
		}
		// Each round starts in the same folder, as the usual cd and cd back leave it.
		round := r.subshell()
		round.set(variable, value)
		round.statements(body)
	}
}

func (r *reader) assign(list []*syntax.Assign) {
	for _, assignment := range list {
		switch {
		case assignment.Name == nil:
			name, value, _ := strings.Cut(r.literal(assignment.Value), "=")
			r.set(name, value)
		case assignment.Naked:
			r.set(assignment.Name.Value, r.lookUp(assignment.Name.Value))
		case assignment.Array != nil:
			var items []*syntax.Word
			for _, item := range assignment.Array.Elems {
				items = append(items, item.Value)
			}
			r.set(assignment.Name.Value, r.fields(slices.DeleteFunc(items, func(word *syntax.Word) bool { return word == nil }))...)
		default:
			r.set(assignment.Name.Value, r.literal(assignment.Value))
		}
	}
}

func (r *reader) expansion() *expand.Config {
	return &expand.Config{
		Env: environ{r}, ReadDir2: os.ReadDir,
		CmdSubst: func(w io.Writer, substitution *syntax.CmdSubst) error {
			sub := r.subshell()
			sub.statements(substitution.Stmts)
			_, err := io.WriteString(w, sub.printed()())
			return err
		},
		ProcSubst: func(substitution *syntax.ProcSubst) (string, error) {
			sub := r.subshell()
			sub.statements(substitution.Stmts)
			r.output = sub.output
			return pipeFile, nil
		},
	}
}

func (r *reader) literal(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	value, _ := expand.Literal(r.expansion(), word)
	return value
}

func (r *reader) fields(words []*syntax.Word) (fields []string) {
	for _, word := range words {
		expanded, err := expand.Fields(r.expansion(), word)
		if err != nil {
			expanded = []string{Unknown}
		}
		fields = append(fields, expanded...)
	}
	return fields
}
