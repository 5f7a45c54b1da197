package shell

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// windowsCall follows a cmdlet or a command of cmd as the POSIX command that does the same.
func (r *reader) windowsCall(words []string, input func() string, dialect Dialect) {
	if len(words) == 0 {
		return
	}
	name, p := programName(words[0]), parseParameters(words[1:], dialect)
	as := func(program string, operands ...string) {
		if !p.has("whatif") {
			r.call(append(strings.Fields(program+" --"), operands...), input)
		}
	}
	paths := func() []string {
		if list := p.take("path literalpath filepath"); list != "" {
			return r.wildcards(list)
		}
		return strings.Split(asList(input()), listSeparator)
	}
	switch {
	case In(name, "set-location sl cd chdir push-location pushd"):
		as("cd", paths()...)
	case name == "pop-location":
		as("popd")
	case name == "get-location":
		as("pwd")
	case In(name, "set-content sc add-content ac out-file clear-content clc tee-object tee export-csv set-item si"):
		as("tee", r.withoutVariables(paths())...)
	case In(name, "new-item ni mkdir md"):
		target := cmp.Or(p.take("path"), ".")
		as("mkdir", strings.Split(strings.TrimSuffix(target+"/"+p.value("name"), "/"), listSeparator)...)
	case In(name, "remove-item ri rm del erase rd rmdir clear-item"):
		targets := append(paths(), p.positional...)
		if p.has("recurse") || p.has("s") || p.has("rf") {
			as("rm -r", r.withoutVariables(targets)...)
		} else {
			as("rm", r.withoutVariables(targets)...)
		}
	case In(name, "copy-item cpi cp copy xcopy"):
		as("cp", append(paths(), cmp.Or(p.take("destination"), "."))...)
	case name == "robocopy":
		as("cp", p.next()+"/.", p.next()+"/")
	case In(name, "move-item mi mv move"):
		as("mv", append(paths(), cmp.Or(p.take("destination"), "."))...)
	case In(name, "rename-item rni ren rename"):
		source := r.abs(last(paths()))
		as("mv", source, path.Dir(source)+"/"+p.take("newname"))
	case In(name, "invoke-webrequest iwr invoke-restmethod irm expand-archive compress-archive"):
		r.change(Write, r.somethingIn(strings.Fields(p.value("outfile destinationpath")))...)
	case In(name, "get-childitem gci ls dir"):
		r.listChildren(p)
	case In(name, "get-item gi resolve-path write-output"):
		r.output = text(strings.Join(paths(), "\n"))
	case name == "join-path":
		r.output = text(strings.Join(append(paths(), p.take("childpath")), "/"))
	case In(name, "invoke-expression iex"):
		r.read(cmp.Or(p.take("command"), input()), PowerShell)
	case In(name, "start-process saps"):
		program := p.take("filepath")
		r.read(`"`+program+`" `+strings.ReplaceAll(p.take("argumentlist"), listSeparator, " "), Cmd)
	case In(name, "set setx"):
		variable, value, _ := strings.Cut(p.next(), "=")
		r.set(strings.ToUpper(variable), value)
	case strings.Contains(name, "]::"):
		r.dotNet(strings.ToLower(words[0]), strings.Split(last(words[1:]), listSeparator))
	default:
		r.call(strings.Split(strings.Join(words, listSeparator), listSeparator), input)
		if len(words) == 1 && r.output == nil {
			r.output = text(words[0]) // a value on its own is its own output
		}
	}
}

func (r *reader) dotNet(method string, args []string) {
	switch {
	case strings.Contains(method, "file]::write"), strings.Contains(method, "file]::append"):
		r.change(Write, args[0])
	case strings.HasSuffix(method, "]::delete"):
		r.changeTrees(Delete, args[0])
	case strings.HasSuffix(method, "]::setenvironmentvariable"):
		r.set(strings.ToUpper(args[0]), Unknown)
	}
}

// withoutVariables notes the items of the Env: drive as changed, and returns the rest.
func (r *reader) withoutVariables(items []string) []string {
	return slices.DeleteFunc(items, func(item string) bool {
		name, ok := strings.CutPrefix(strings.ToUpper(item), "ENV:")
		if ok {
			r.set(strings.TrimLeft(name, `\/`), "")
		}
		return ok
	})
}

func (r *reader) wildcards(list string) (names []string) {
	for name := range strings.SplitSeq(list, listSeparator) {
		if matches, _ := filepath.Glob(r.abs(name)); len(matches) > 0 && strings.ContainsAny(name, "*?") {
			names = append(names, matches...)
		} else {
			names = append(names, name)
		}
	}
	return names
}

func (r *reader) listChildren(p *parameters) {
	args := []string{cmp.Or(p.take("path literalpath"), "."), "-mindepth", "1"}
	if strings.Contains(args[0], "*") {
		pattern := r.abs(args[0])
		args = []string{path.Dir(pattern), "-name", path.Base(pattern)}
	}
	for pattern := range strings.SplitSeq(p.take("filter include"), listSeparator) {
		if pattern != "" {
			args = append(args, "-name", pattern)
		}
	}
	if !p.has("recurse") {
		args = append(args, "-maxdepth", "1")
	}
	r.output = r.outputOf(Call{Name: "find", Args: args})
}

// parameters are a cmdlet's arguments. A name may be cut short, in any case.
type parameters struct {
	named      []flag
	positional []string
}

func parseParameters(args []string, dialect Dialect) *parameters {
	const switches = "recurse rf force whatif confirm append nonewline noclobber passthru verbose file directory hidden wait nonewwindow usebasicparsing"
	p := &parameters{}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch name, value, attached := strings.Cut(arg, ":"); {
		case dialect == Cmd && len(arg) == 2 && arg[0] == '/':
			p.named = append(p.named, flag{name: strings.ToLower(arg[1:])})
		case len(name) > 1 && name[0] == '-':
			name = strings.ToLower(name[1:])
			if !attached && !abbreviates(name, switches) && name != "p" && i+1 < len(args) {
				i++
				value = args[i]
			}
			p.named = append(p.named, flag{name, value})
		default:
			p.positional = append(p.positional, arg)
		}
	}
	return p
}

func abbreviates(short, names string) bool { return strings.Contains(" "+names, " "+short) }

func (p *parameters) has(name string) bool {
	return slices.ContainsFunc(p.named, func(f flag) bool { return abbreviates(f.name, name) })
}

func (p *parameters) value(names string) string {
	if i := slices.IndexFunc(p.named, func(f flag) bool { return f.value != "" && abbreviates(f.name, names) }); i >= 0 {
		return p.named[i].value
	}
	return ""
}

// take gives a parameter by name, or else by position.
func (p *parameters) take(names string) string {
	if value := p.value(names); value != "" {
		return value
	}
	return p.next()
}

// next takes the next positional argument, or "".
func (p *parameters) next() (arg string) {
	if len(p.positional) > 0 {
		arg, p.positional = p.positional[0], p.positional[1:]
	}
	return arg
}
