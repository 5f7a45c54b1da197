package shell

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"mig/internal/files"
)

func programName(word string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(word, `\`, "/")))
	if extension := path.Ext(name); In(extension, ".exe .bat .cmd .ps1 .sh .js") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// call follows one simple command.
func (r *reader) call(words []string, input func() string) {
	if len(words) == 0 {
		return
	}
	c := Call{Name: programName(words[0]), Args: words[1:], Dir: r.dir, input: input}
	r.output = nil
	if !r.builtIn(c) && !r.unwrap(c) {
		r.Calls = append(r.Calls, c)
		r.effects(c)
		r.output = r.outputOf(c)
	}
}

// builtIn follows the commands that change the shell itself.
func (r *reader) builtIn(c Call) bool {
	switch operands := Parse(c.Args, "").Operands; {
	case c.Name == "popd", c.Name == "cd" && last(operands) == "-":
		if n := len(r.earlier); n > 0 {
			r.dir, r.earlier = r.earlier[n-1], r.earlier[:n-1]
		}
	case c.Name == "cd", c.Name == "pushd":
		r.earlier = append(slices.Clip(r.earlier), r.dir)
		r.dir = Clean(r.abs(last(append([]string{"~"}, operands...))))
	case c.Name == "unset":
		for _, name := range operands {
			r.set(name, "")
		}
	case c.Name == "eval":
		r.read(strings.Join(c.Args, " "), Bash)
	default:
		return false
	}
	return true
}

// unwrap follows the programs that run another.
func (r *reader) unwrap(c Call) bool {
	run := func(valued string, skip int) { r.call(after(skip, ParseLeading(c.Args, valued).Operands), c.input) }
	switch c.Name {
	case "command":
		if !ParseLeading(c.Args, "").Has("-v -V") {
			run("", 0)
		}
	case "builtin", "exec", "nohup", "time", "busybox", "setsid", "caffeinate", "call", "wsl", "npx", "bunx":
		run("", 0)
	case "sudo", "doas":
		run("-u -g --user --group", 0)
	case "nice", "ionice", "stdbuf", "watch":
		run("-n -c -i -o -e", 0)
	case "timeout", "gtimeout":
		run("-s -k --signal --kill-after", 1)
	case "env":
		r.subshell().env(c)
	case "xargs":
		o := ParseLeading(c.Args, "-I -J -n -P -d -L -s -E")
		r.callEach(o.Operands, o.Value("-I -J"), func() []string { return strings.Fields(c.input()) })
	case "sh", "bash", "zsh", "dash", "ksh", "source", ".":
		r.subshell().shell(c)
	case "node":
		if !strings.Contains(ParseLeading(c.Args, "-e -p --eval").Operand(0), "hvigor") {
			return false
		}
		run("", 0)
	case "powershell", "pwsh":
		r.subshell().read(powerShellLine(c), PowerShell)
	case "cmd":
		i := slices.IndexFunc(c.Args, func(arg string) bool { return In(strings.ToLower(arg), "/c //c /k") })
		r.subshell().read(rejoin(c.Args[i+1:]), Cmd)
	default:
		return false
	}
	return true
}

func (r *reader) env(c Call) {
	o := ParseLeading(c.Args, "-u --unset -C --chdir -S --split-string")
	words := append(strings.Fields(o.Value("-S --split-string")), o.Operands...)
	if o.Has("-i --ignore-environment") || o.Operand(0) == "-" {
		r.set("*", "")
	}
	for _, name := range o.Values("-u --unset") {
		r.set(name, "")
	}
	for len(words) > 0 && (words[0] == "-" || strings.Contains(words[0], "=")) {
		name, value, _ := strings.Cut(words[0], "=")
		r.set(name, value)
		words = words[1:]
	}
	if dir := o.Value("-C --chdir"); dir != "" {
		r.dir = r.abs(dir)
	}
	r.call(words, c.input)
}

func (r *reader) shell(c Call) {
	switch o := ParseLeading(c.Args, "-o -O"); {
	case o.Has("-n"): // checks the syntax only
	case o.Has("-c"):
		r.variables["@"] = after(2, o.Operands)
		r.read(o.Operand(0), Bash)
	case len(o.Operands) == 0 || o.Has("-s"):
		r.read(c.input(), Bash)
	default:
		r.call(o.Operands, c.input)
	}
}

// callEach runs a command on names: in place of the marker, or else at its end.
// Most commands only read, and then the names need not be found.
func (r *reader) callEach(words []string, marker string, names func() []string) {
	before := len(r.Changes)
	if r.callOn(words, marker, []string{Unknown}); len(r.Changes) > before {
		r.callOn(words, marker, names())
	}
}

func (r *reader) callOn(words []string, marker string, names []string) {
	if marker == "" && len(words) > 0 {
		r.call(slices.Concat(words, names), text(Unknown))
		return
	}
	for _, name := range names {
		filled := slices.Clone(words)
		for i := range filled {
			filled[i] = strings.ReplaceAll(filled[i], marker, name)
		}
		r.call(filled, text(Unknown))
	}
}

func powerShellLine(c Call) string {
	for i := 0; i < len(c.Args); i++ {
		switch arg := strings.ToLower(c.Args[i]); {
		case !strings.HasPrefix(arg, "-"):
			return rejoin(c.Args[i:])
		case In(arg, "-e -ec -enc -encodedcommand") && i+1 < len(c.Args):
			utf16, _ := base64.StdEncoding.DecodeString(c.Args[i+1])
			return string(files.Text(append([]byte{0xFF, 0xFE}, utf16...)))
		case In(arg, "-executionpolicy -ep -windowstyle"):
			i++
		}
	}
	return c.input()
}

// rejoin gives back the line that a Windows shell gets from these arguments.
func rejoin(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	var line strings.Builder
	for _, arg := range args {
		if strings.Contains(arg, " ") {
			arg = `"` + arg + `"`
		}
		line.WriteString(arg + " ")
	}
	return line.String()
}

// outputOf gives what a command prints, for the few whose output often names files.
func (r *reader) outputOf(c Call) func() string {
	at := *r
	switch c.Name {
	case "echo":
		return text(strings.Join(ParseLeading(c.Args, "").Operands, " "))
	case "printf":
		return text(strings.ReplaceAll(strings.Join(after(min(1, len(c.Args)/2), c.Args), "\n"), `\n`, "\n"))
	case "pwd":
		return text(c.Dir)
	case "mktemp":
		return text(r.Temp + "/" + Unknown)
	case "realpath", "readlink":
		return text(r.abs(last(c.Args)))
	case "dirname":
		return text(path.Dir(last(c.Args)))
	case "cat", "sort", "head", "tail", "uniq":
		if operands := Parse(c.Args, "-n").Operands; len(operands) > 0 {
			return r.content(operands[0])
		}
		return c.input
	case "ls":
		return text(strings.Join(append(slices.DeleteFunc(Parse(c.Args, "").Operands, r.isDir), Unknown), "\n"))
	case "find":
		return func() string { return strings.Join(at.find(c.Args), "\n") }
	case "grep", "rg":
		if o := Parse(c.Args, "--include --exclude --exclude-dir -g --glob -t"); o.Has("-l --files-with-matches") && len(o.Operands) > 1 {
			return func() string { return strings.Join(at.somethingIn(o.Operands[1:]), "\n") }
		}
	case "git":
		if slices.Contains(c.Args, "--show-toplevel") {
			return text(r.Root)
		}
	}
	return nil
}

func (r *reader) content(name string) func() string {
	file := r.abs(name)
	return func() string {
		if content, err := files.ReadText(file); err == nil {
			return string(content)
		}
		return Unknown
	}
}
