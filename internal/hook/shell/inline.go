package shell

import (
	"regexp"
	"strings"
)

// inlineCode notes the files that a Python or JavaScript snippet plainly writes:
// those that a literal names, directly or through one variable.
func (r *reader) inlineCode(code string) {
	const (
		literal = `r?(?:'[^'\n]*'|"[^"\n]*")`
		file    = `(` + literal + `|\w+)`
	)
	resolve := func(word string, at int) string {
		if !strings.ContainsAny(word, `'"`) {
			assignments := regexp.MustCompile(`\b`+word+`\s*=\s*(?:[\w.]*Path\()?(`+literal+`)\)?\s*(?:[;\n]|$)`).FindAllStringSubmatch(code[:at], -1)
			if len(assignments) == 0 {
				return ""
			}
			word = assignments[len(assignments)-1][1]
		}
		return strings.Trim(strings.TrimPrefix(word, "r"), `'"`)
	}
	for _, site := range []struct {
		op            Op
		hint, pattern string
	}{
		{Write, "open(", `\bopen\(\s*` + file + `\s*,\s*(?:mode\s*=\s*)?['"](?:[wax]|rb?\+)`},
		{Write, ".write_", file + `\)?\.write_(?:text|bytes)\(`},
		{Write, "File", `\b(?:write|append)File(?:Sync)?\(\s*` + file + `\s*,`},
		{Write, "(", `\b(?:shutil\.(?:copy\w*|move)|os\.(?:rename|replace)|copyFileSync|renameSync)\([^,()]*,\s*` + file + `\s*[,)]`},
		{Delete, "(", `\b(?:os\.remove|os\.unlink|rmtree|rmSync|unlinkSync)\(\s*` + file + `\s*[,)]`},
	} {
		if !strings.Contains(code, site.hint) {
			continue
		}
		for _, match := range regexp.MustCompile(site.pattern).FindAllStringSubmatchIndex(code, -1) {
			r.changeTrees(site.op, resolve(code[match[2]:match[3]], match[0]))
		}
	}
}
