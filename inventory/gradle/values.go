package gradle

import (
	"path"
	"slices"
	"strings"
)

// variables holds constants by their last name and by their last two.
type variables map[string]string

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func (b *build) readProperties() {
	for line := range strings.Lines(b.text("gradle.properties")) {
		if key, value, ok := strings.Cut(line, "="); ok && !strings.HasPrefix(line, "#") {
			b.globals[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
}

// assign records `x = value`, and each entry of `x = [key: value]`.
func (b *build) assign(into variables, s *statement) {
	equals := slices.Index(s.args, token{mark, "="})
	if equals < 0 || !s.declares && !s.within("ext") && !s.within("extra") {
		return
	}
	set := func(owner, name string, expression []token) {
		if value := b.evaluate(into, expression); value != "" {
			into[name], into[owner+"."+name] = value, value
		}
	}
	rest := s.args[equals+1:]
	if len(rest) == 0 || !rest[0].is("[") {
		set(s.back(1), s.back(0), rest)
		return
	}
	for i := 2; i < len(rest); i++ {
		if rest[i].is(":") {
			set(s.back(0), rest[i-1].text, rest[i+1:])
		}
	}
}

// evaluate gives the value of the first expression, or "" if it is not constant.
func (b *build) evaluate(locals variables, tokens []token) string {
	for i, t := range tokens {
		switch rest := tokens[i+1:]; {
		case t.kind == mark:
		case t.kind == quoted && len(rest) > 0 && rest[0].is("+"):
			return join(b.interpolate(locals, t.text), b.evaluate(locals, rest))
		case t.kind == quoted:
			return b.interpolate(locals, t.text)
		case '0' <= t.text[0] && t.text[0] <= '9':
			return t.text
		case len(rest) > 1 && rest[1].kind == quoted && rest[0].is("["):
			return b.lookUp(locals, t.text+"."+rest[1].text)
		case len(rest) > 1 && rest[1].kind == quoted && strings.HasPrefix(lastName(t.text), "find"):
			// libs.findVersion("x") is libs.versions.x
			section := map[string]string{"findVersion": "versions.", "findPlugin": "plugins."}[lastName(t.text)]
			return b.lookUp(locals, "libs."+section+rest[1].text)
		default:
			return b.lookUp(locals, t.text)
		}
	}
	return ""
}

// maxValue is the length past which a computed value counts as unknown. Constants that repeat each other grow exponentially.
const maxValue = 4 << 10

// join is "" if either part is unknown.
func join(left, right string) string {
	if left == "" || right == "" || len(left)+len(right) > maxValue {
		return ""
	}
	return left + right
}

func (b *build) lookUp(locals variables, name string) string {
	name = trimAccessors(name)
	if value, ok := b.catalog.values[catalogKey(name)]; ok {
		return value
	}
	last := lastName(name)
	for _, key := range []string{lastName(strings.TrimSuffix(name, "."+last)) + "." + last, last} {
		for _, scope := range []variables{locals, b.globals} {
			if value, ok := scope[key]; ok {
				return value
			}
		}
	}
	return ""
}

func trimAccessors(name string) string {
	name, _, _ = strings.Cut(name, "(")
	return strings.TrimSuffix(strings.TrimSuffix(name, ".get"), ".asProvider")
}

// interpolate fills $name and ${name}, and leaves those that it does not know.
func (b *build) interpolate(locals variables, text string) string {
	var out strings.Builder
	for {
		before, rest, ok := strings.Cut(text, "$")
		if out.WriteString(before); !ok || rest == "" {
			return out.String()
		}
		t, size, _ := nextToken(rest)
		if name, _, closed := strings.Cut(rest[1:], "}"); t.is("{") && closed {
			t.text, size = name, len(name)+2
		}
		if value := b.lookUp(locals, t.text); value != "" && out.Len()+len(value) <= maxValue {
			out.WriteString(value)
		} else {
			out.WriteString("$" + rest[:size])
		}
		text = rest[size:]
	}
}

// A catalog holds the entries of all version catalogs, by catalogKey.
type catalog struct {
	values  map[string]string // a version, a plugin id, or group:artifact:version
	bundles map[string][]string
}

func catalogKey(accessor string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return '.'
		}
		return r
	}, accessor)
}

// readCatalogs uses the script lexer, since a catalog's TOML has the same strings and brackets.
func (b *build) readCatalogs() {
	b.catalog = catalog{map[string]string{}, map[string][]string{}}
	for _, entry := range b.list("gradle") {
		name, ok := strings.CutSuffix(entry.Name(), ".versions.toml")
		if !ok {
			continue
		}
		entries := catalogEntries(b.text(path.Join("gradle", entry.Name())))
		for _, e := range entries {
			if e.section == "versions" && len(e.literals) > 0 {
				b.catalog.values[catalogKey(name+".versions."+e.key)] = e.literals[0]
			}
		}
		for _, e := range entries {
			if len(e.literals) > 0 {
				b.catalog.add(name, e)
			}
		}
	}
}

func (c catalog) add(name string, e catalogEntry) {
	switch key := catalogKey(name + "." + e.section + "." + e.key); e.section {
	case "plugins":
		id, ok := e.fields["id"]
		if !ok {
			id, _, _ = strings.Cut(e.literals[0], ":")
		}
		c.values[key] = id
	case "bundles":
		for _, library := range e.literals {
			c.bundles[key] = append(c.bundles[key], name+"."+library)
		}
	case "libraries":
		library := e.literals[0]
		if module, ok := e.fields["module"]; ok {
			library = module
		} else if group, ok := e.fields["group"]; ok {
			library = group + ":" + e.fields["name"]
		}
		version := e.fields["version"] + c.values[catalogKey(name+".versions."+e.fields["version.ref"])]
		c.values[catalogKey(name+"."+e.key)] = library + join(":", version)
	}
}

type catalogEntry struct {
	section, key string
	literals     []string
	fields       map[string]string
}

func catalogEntries(text string) (entries []catalogEntry) {
	section, depth := "", 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if depth == 0 && strings.HasPrefix(line, "[") {
			section, _, _ = strings.Cut(line[1:], "]")
			continue
		}
		if depth == 0 {
			key, value, ok := strings.Cut(line, "=")
			if !ok || line[0] == '#' {
				continue
			}
			entries, line = append(entries, catalogEntry{section: section, key: strings.Trim(key, "\" \t"), fields: map[string]string{}}), value
		}
		e, field := &entries[len(entries)-1], ""
		for line != "" && line[0] != '#' {
			t, size, ok := nextToken(line)
			switch line = line[size:]; {
			case !ok:
			case t.kind == word:
				field = t.text
			case t.kind == quoted:
				e.literals = append(e.literals, t.text)
				e.fields[field] = t.text
			case t.is("["), t.is("{"):
				depth++
			case t.is("]"), t.is("}"):
				depth = max(0, depth-1)
			}
		}
	}
	return entries
}
