package app

import (
	"strconv"
	"unicode/utf8"
)

// An Expr is a literal, a variable or an operation. Every value is a string.
type Expr struct {
	// Op is empty for a literal; else "var", "length", "?" or the source's operator.
	Op   string `json:",omitempty"`
	Text string `json:",omitempty"`
	Args []Expr `json:",omitempty"`
}

// Literal is the expression whose value is text.
func Literal(text string) Expr { return Expr{Text: text} }

// Var is the expression whose value is a variable's.
func Var(name string) Expr { return Expr{Op: "var", Text: name} }

// Apply is the expression that applies an operator.
func Apply(op string, args ...Expr) Expr { return Expr{Op: op, Args: args} }

// Vars are the variables of one open page.
type Vars map[string]string

// Holds reports whether the value counts as true.
func (e Expr) Holds(vars Vars) bool {
	value := e.Eval(vars)
	return value != "" && value != "false" && value != "0"
}

// Eval computes the value.
func (e Expr) Eval(vars Vars) string {
	arg := func(i int) string { return e.Args[i].Eval(vars) }
	number := func(i int) float64 {
		n, _ := strconv.ParseFloat(arg(i), 64)
		return n
	}
	var truth bool
	switch e.Op {
	case "":
		return e.Text
	case "var":
		return vars[e.Text]
	case "length":
		return strconv.Itoa(utf8.RuneCountInString(arg(0)))
	case "+":
		return arg(0) + arg(1)
	case "?":
		if e.Args[0].Holds(vars) {
			return arg(1)
		}
		return arg(2)
	case "!":
		truth = !e.Args[0].Holds(vars)
	case "&&":
		truth = e.Args[0].Holds(vars) && e.Args[1].Holds(vars)
	case "||":
		truth = e.Args[0].Holds(vars) || e.Args[1].Holds(vars)
	case "==", "===":
		truth = arg(0) == arg(1)
	case "!=", "!==":
		truth = arg(0) != arg(1)
	case "<":
		truth = number(0) < number(1)
	case "<=":
		truth = number(0) <= number(1)
	case ">":
		truth = number(0) > number(1)
	case ">=":
		truth = number(0) >= number(1)
	}
	return strconv.FormatBool(truth)
}
