package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

func (r *reader) set(name string, values ...string) {
	r.variables[name] = values
	r.Variables = append(r.Variables, strings.ToUpper(name))
}

func (r *reader) lookUp(name string) string {
	if n, err := strconv.Atoi(name); err == nil && n > 0 && n <= len(r.variables["@"]) {
		return r.variables["@"][n-1]
	}
	if values, ok := r.variables[name]; ok {
		return strings.Join(values, " ")
	}
	switch value := r.Getenv(name); {
	case name == "PWD":
		return r.dir
	case name == "OLDPWD" && len(r.earlier) > 0:
		return last(r.earlier)
	case name == "HOME", name == "USERPROFILE":
		return r.Home
	case name == "IFS":
		return " \t\n"
	case value != "":
		return value
	case name == "TMPDIR", name == "TEMP", name == "TMP":
		return r.Temp
	}
	return Unknown
}

// environ shows a reader's variables to package expand.
type environ struct{ *reader }

func (e environ) Get(name string) expand.Variable {
	if values, ok := e.variables[name]; ok && (len(values) != 1 || name == "@") {
		return expand.Variable{Set: true, Kind: expand.Indexed, List: values}
	}
	return expand.Variable{Set: true, Kind: expand.String, Str: e.lookUp(name)}
}

func (environ) Each(func(string, expand.Variable) bool) {}
