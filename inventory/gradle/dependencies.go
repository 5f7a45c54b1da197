package gradle

import (
	"slices"
	"strings"
	"unicode"
)

// accessorKey is equal for :core:data-test and projects.core.dataTest.
func accessorKey(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ':':
			return '.'
		case '-', '_':
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// inVariant reports whether a configuration such as freeImplementation feeds one of the source sets.
func inVariant(configuration string, sets []string) bool {
	for _, kind := range []string{"implementation", "api", "compileOnly", "runtimeOnly", "compile"} {
		if set, ok := strings.CutSuffix(configuration, capital(kind)); configuration == kind || ok && slices.Contains(sets, set) {
			return true
		}
	}
	return false
}

// depend records a statement of a dependencies block.
func (b *build) depend(m *Module, s *statement, sets []string, locals variables, accessors map[string]string) {
	configuration, args := s.back(0), s.args
	if configuration == "add" && len(args) > 2 {
		configuration, args = args[1].text, args[2:]
	}
	// Multiplatform scripts nest the block in a source set.
	if set := s.back(2); !inVariant(configuration, sets) || s.within("sourceSets") && s.back(1) == "dependencies" && !slices.Contains(sets, set) {
		return
	}
	use := func(name string) {
		if name != "" && !slices.Contains(m.Uses, name) {
			m.Uses = append(m.Uses, name)
		}
	}
	library := func(coordinates string) {
		if parts := strings.Split(coordinates, ":"); len(parts) > 1 && parts[0] != "" && parts[1] != "" {
			d := Dependency{Name: parts[0] + ":" + parts[1], File: s.file, Line: s.line}
			if len(parts) > 2 && !strings.Contains(parts[2], "$") {
				d.Version = parts[2]
			}
			if !slices.ContainsFunc(m.Dependencies, func(other Dependency) bool { return other.Name == d.Name }) {
				m.Dependencies = append(m.Dependencies, d)
			}
		}
	}
	named := func(key string) string {
		if i := slices.Index(args, token{word, key}); i >= 0 {
			return b.evaluate(locals, args[i+1:])
		}
		return ""
	}

	if slices.Contains(args, token{word, "group"}) {
		library(named("group") + ":" + named("name") + ":" + named("version"))
		return
	}
	for _, part := range splitArguments(args) {
		part = slices.DeleteFunc(slices.Clone(part), func(t token) bool {
			return t.kind == word && slices.Contains([]string{"platform", "enforcedPlatform", "path"}, t.text)
		})
		i := slices.IndexFunc(part, func(t token) bool { return t.kind != mark })
		if i < 0 {
			continue
		}
		switch first := part[i].text; {
		case first == "project":
			use(accessors[accessorKey(":"+strings.TrimPrefix(b.evaluate(locals, part[i+1:]), ":"))])
		case strings.HasPrefix(first, "projects."):
			use(accessors[accessorKey(strings.TrimPrefix(first, "projects"))])
		default:
			for _, member := range b.catalog.bundles[catalogKey(trimAccessors(first))] {
				library(b.lookUp(nil, member))
			}
			library(b.evaluate(locals, part))
		}
	}
}
