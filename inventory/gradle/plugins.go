package gradle

import (
	"path"
	"slices"
	"strings"
)

// readLogic indexes the convention plugins, functions and constants of buildSrc or an included build.
func (b *build) readLogic(root string) {
	classes, registered := map[string]string{}, map[string]string{}
	b.walk(root, func(dir string) bool {
		if strings.HasSuffix(dir, "src/test") {
			return false
		}
		for _, entry := range b.list(dir) {
			file := path.Join(dir, entry.Name())
			switch stem := strings.TrimSuffix(entry.Name(), ".kts"); {
			case stem == "build.gradle":
				b.readRegistrations(file, registered)
			case strings.HasSuffix(stem, ".gradle"):
				b.plugins[strings.TrimSuffix(stem, ".gradle")] = file
			case slices.Contains([]string{".kt", ".groovy"}, path.Ext(stem)):
				classes[strings.TrimSuffix(stem, path.Ext(stem))] = file
				for _, s := range b.helper(file) {
					if s.declares {
						b.assign(b.globals, s)
					}
					if len(s.path) > 1 {
						// An extension function's path starts with its receiver.
						name := s.path[0]
						if name == "Project" {
							name = s.path[1]
						}
						b.functions[name] = append(b.functions[name], s)
					}
				}
			}
		}
		return true
	})
	for id, class := range registered {
		b.plugins[id] = classes[class]
	}
}

func (b *build) readRegistrations(file string, classByID map[string]string) {
	ids := map[string]string{}
	for _, s := range b.script(file) {
		if s.back(0) == "id" && s.within("gradlePlugin") {
			ids[s.back(1)] = b.evaluate(nil, s.args)
		}
	}
	for _, s := range b.script(file) {
		if s.back(0) == "implementationClass" {
			classByID[ids[s.back(1)]] = lastName(b.evaluate(nil, s.args))
		}
	}
}

// expand returns a module's *statements with those of the scripts, convention
// plugins and functions that it applies in place. It also settles the module's kind.
func (b *build) expand(m *Module) (statements []*statement) {
	seen := map[string]bool{}
	var add func(name string, script []*statement)
	add = func(name string, script []*statement) {
		if seen[name] {
			return
		}
		seen[name] = true
		for _, s := range script {
			statements = append(statements, s)
			switch call := s.back(0); {
			case s.declares:
			case call == "apply" && slices.Contains(s.args, token{word, "from"}):
				if literals := s.literals(); len(literals) > 0 {
					file := scriptPath(m.Dir, literals[len(literals)-1])
					if !b.exists(file) {
						file = scriptPath(".", literals[len(literals)-1])
					}
					add(file, b.script(file))
				}
			case call == "apply" || s.back(1) == "plugins":
				switch id := b.pluginID(s); id {
				case "com.android.application":
					m.Kind = Application
				case "com.android.test":
					m.Kind = Test
				default:
					add(b.plugins[id], b.script(b.plugins[id]))
				}
			case len(s.args) > 0 && s.args[0].is("(") && b.functions[call] != nil:
				add(call, b.functions[call])
			}
		}
	}
	add(m.BuildFile, b.script(m.BuildFile))
	return statements
}

func (b *build) pluginID(s *statement) string {
	if slices.Contains(s.args, token{word, "false"}) { // apply false
		return ""
	}
	if len(s.args) == 0 {
		return s.back(0)
	}
	return b.evaluate(nil, slices.DeleteFunc(slices.Clone(s.args), func(t token) bool { return t == token{word, "plugin"} }))
}
