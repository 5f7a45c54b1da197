package shell

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"
)

// effects notes the files that a program changes, for those that agents change files with.
func (r *reader) effects(c Call) {
	operands := func(valued string) []string { return Parse(c.Args, valued).Operands }
	output := func(flags string) { r.change(Write, Parse(c.Args, flags).Values(flags)...) }
	switch c.Name {
	case "tee", "sponge", "ed", "nano":
		r.change(Write, operands("")...)
	case "vi", "vim", "nvim", "ex":
		r.change(Write, operands("-c")...)
	case "touch", "truncate":
		r.change(Write, operands("-d -t -r -s --size --date --reference")...)
	case "mkdir":
		r.change(Write, slices.DeleteFunc(operands("-m"), r.isDir)...)
	case "chmod", "chown", "chattr":
		// A checkout often leaves gradlew without its execute bit.
		if mode := last(c.Args[:min(1, len(c.Args))]); !strings.HasSuffix(mode, "+x") && mode != "755" {
			r.change(Write, after(modeOperands(c.Args), operands(""))...)
		}
	case "rm", "rmdir", "unlink", "shred", "trash", "rimraf":
		if o := Parse(c.Args, ""); o.Has("-r -R --recursive") || In(c.Name, "trash rimraf") {
			r.changeTrees(Delete, o.Operands...)
		} else {
			r.change(Delete, o.Operands...)
		}
	case "cp", "mv", "ln", "install", "rsync", "ditto":
		r.copy(c)
	case "sed", "gsed", "awk", "gawk", "yq", "perl", "ruby":
		r.editInPlace(c)
	case "python", "python3", "py", "node", "deno", "bun":
		o := ParseLeading(c.Args, "-c -e -p -m --eval")
		if code := o.Value("-c -e -p --eval"); code != "" {
			r.inlineCode(code)
		} else if !o.Has("-m") && cmp.Or(o.Operand(0), "-") == "-" {
			r.inlineCode(c.input())
		}
	case "dd":
		for _, arg := range c.Args {
			if name, ok := strings.CutPrefix(arg, "of="); ok {
				r.change(Write, name)
			}
		}
	case "curl", "sort":
		output("-o --output")
	case "wget":
		output("-O --output-document -P --directory-prefix")
	case "mig":
		output("--out --junit")
	case "adb", "hdc":
		if i := slices.IndexFunc(c.Args, func(arg string) bool { return In(arg, "pull recv") }); i >= 0 && !slices.Contains(c.Args[:i], "shell") {
			r.copy(Call{Name: "cp", Args: c.Args[i+1:]})
		}
	case "magick", "convert", "mogrify":
		if !slices.Contains(c.Args, "identify") && path.Ext(last(c.Args)) != "" {
			r.change(Write, last(c.Args))
		}
	case "keytool", "openssl":
		flag := slices.IndexFunc(c.Args, func(arg string) bool { return In(arg, "-keystore -destkeystore -out") })
		if flag >= 0 && flag+1 < len(c.Args) && !slices.Contains(c.Args, "-list") && !slices.Contains(c.Args, "-exportcert") {
			r.change(Write, c.Args[flag+1])
		}
	case "ktlint", "prettier", "clang-format", "gofmt", "eslint":
		if o := Parse(c.Args, ""); o.Has("-F --format --write -w -i --fix") {
			r.change(Write, r.somethingIn(o.Operands)...)
		}
	case "dos2unix", "unix2dos", "gzip":
		if o := Parse(c.Args, ""); !o.Has("-c -k -l -t -i") {
			r.change(Write, o.Operands...)
		}
	case "tar", "unzip":
		r.archive(c)
	case "find":
		r.findActions(c)
	case "apply_patch", "applypatch":
		r.Changes = append(r.Changes, r.Patch(r.dir, cmp.Or(last(c.Args), c.input()))...)
	case "patch":
		r.subshell().unifiedPatch(c)
	case "git":
		r.subshell().git(c)
	}
}

// modeOperands is 0 where the mode looks like a flag, as in chmod -x.
func modeOperands(args []string) int {
	if Parse(args, "").Has("-x -w -r -i") {
		return 0
	}
	return 1
}

func (r *reader) isDir(name string) bool {
	info, err := os.Stat(r.abs(name))
	return err == nil && info.IsDir()
}

// somethingIn names an unknown file in each folder, and leaves the names of files alone.
func (r *reader) somethingIn(names []string) (inside []string) {
	for _, name := range names {
		if r.isDir(name) {
			name += "/" + Unknown
		}
		inside = append(inside, name)
	}
	return inside
}

func (r *reader) copy(c Call) {
	valued := "-t --target-directory -m -o -g -S"
	if c.Name == "rsync" {
		valued = "-e --exclude --include --filter"
	}
	o := Parse(c.Args, valued)
	sources, target := o.Operands, o.Value("-t --target-directory")
	switch {
	case c.Name == "install" && o.Has("-d"):
		r.change(Write, sources...)
		return
	case c.Name == "rsync" && o.Has("-n --dry-run"), target == "" && len(sources) < 2:
		return
	case target == "":
		sources, target = sources[:len(sources)-1], last(sources)
	}
	intoFolder := !o.Has("-T") && (r.isDir(target) || strings.HasSuffix(target, "/") || len(sources) > 1)
	for _, source := range sources {
		change := Change{Op: Write, Path: r.abs(target)}
		contentsOnly := c.Name == "ditto" || c.Name == "rsync" && strings.HasSuffix(source, "/")
		if intoFolder && !contentsOnly {
			change.Path += "/" + path.Base(r.abs(source))
		}
		switch {
		case c.Name == "mv", o.Has("--remove-source-files"):
			r.changeTrees(MoveAway, source)
		case c.Name == "ln" && !o.Has("-s --symbolic"):
			r.change(Write, source) // a hard link is the file itself, under a name that no guard knows
		}
		if c.Name != "ln" && r.isDir(source) {
			change.Tree = r.abs(source)
		}
		if r.Changes = append(r.Changes, change); o.Has("--delete") {
			r.changeTrees(MoveAway, change.Path)
		}
	}
}

func (r *reader) editInPlace(c Call) {
	scripts := "-e -f --expression --file"
	if In(c.Name, "perl ruby") {
		scripts = "-e -E"
	}
	// BSD sed takes its backup suffix as an argument, most often an empty one.
	args := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return arg == "" || arg == "inplace" })
	for i, arg := range args {
		if flags, _, suffixed := strings.Cut(arg, "i."); suffixed && strings.HasPrefix(arg, "-") && len(flags) < 4 {
			args[i] = flags + "i"
		}
	}
	o := Parse(args, scripts+" -v -M -I")
	if !o.Has("-i --in-place --inplace") {
		return
	}
	if o.Has(scripts) {
		r.change(Write, o.Operands...)
	} else {
		r.change(Write, after(1, o.Operands)...)
	}
}

func (r *reader) archive(c Call) {
	args := slices.Clone(c.Args)
	if c.Name == "tar" && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		args[0] = "-" + args[0]
	}
	switch o := Parse(args, "-f --file -C --directory -d"); {
	case c.Name == "tar" && o.Has("-c --create"):
		r.change(Write, o.Value("-f --file"))
	case c.Name == "tar" && o.Has("-x --extract") && !o.Has("-O"), c.Name == "unzip" && !o.Has("-l -p -t -v -Z"):
		r.change(Write, cmp.Or(o.Value("-C --directory -d"), ".")+"/"+Unknown)
	}
}
