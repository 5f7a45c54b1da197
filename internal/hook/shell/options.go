package shell

import (
	"slices"
	"strings"
)

// Options are a program's arguments, parted in the usual way.
type Options struct {
	Operands []string
	flags    []flag
}

type flag struct{ name, value string }

// Parse parts arguments; valued lists the flags that take a value, as in "-o --output".
func Parse(args []string, valued string) Options { return parse(args, valued, false) }

// ParseLeading is Parse for a program whose flags end at its first operand.
func ParseLeading(args []string, valued string) Options { return parse(args, valued, true) }

func parse(args []string, valued string, leading bool) (o Options) {
	for i := 0; i < len(args); i++ {
		add := func(name, value string, attached bool) {
			if !attached && In(name, valued) && i+1 < len(args) {
				i++
				value = args[i]
			}
			o.flags = append(o.flags, flag{name, value})
		}
		switch arg := args[i]; {
		case arg == "--":
			o.Operands = append(o.Operands, args[i+1:]...)
			return o
		case strings.HasPrefix(arg, "--"):
			add(strings.Cut(arg, "="))
		case len(arg) > 1 && arg[0] == '-':
			for j := 1; j < len(arg); j++ {
				if name := "-" + arg[j:j+1]; In(name, valued) {
					add(name, strings.TrimPrefix(arg[j+1:], "="), j+1 < len(arg))
					break
				} else {
					add(name, "", true)
				}
			}
		case leading:
			o.Operands = args[i:]
			return o
		default:
			o.Operands = append(o.Operands, arg)
		}
	}
	return o
}

// Has reports whether one of the space-separated flags is given.
func (o Options) Has(names string) bool {
	return slices.ContainsFunc(o.flags, func(f flag) bool { return In(f.name, names) && f.value != "false" })
}

// Values returns the values of the space-separated flags, in order.
func (o Options) Values(names string) (values []string) {
	for _, f := range o.flags {
		if In(f.name, names) {
			values = append(values, f.value)
		}
	}
	return values
}

// Value returns the last of Values, or "".
func (o Options) Value(names string) string { return last(o.Values(names)) }

// Operand returns the operand at an index, or "".
func (o Options) Operand(i int) string {
	if i < len(o.Operands) {
		return o.Operands[i]
	}
	return ""
}

func last(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

func after(n int, words []string) []string { return words[min(n, len(words)):] }
