package gradle

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// configure fills in a module from its *statements, for the debug variant of the wanted flavor.
func (b *build) configure(m *Module, script []*statement, wanted string, accessors map[string]string) {
	b.chooseFlavors(m, script, wanted)
	sets := sourceSets(m.Chosen)
	locals := variables{}
	suffixes, ids := map[string]string{}, map[string]string{}
	extra := map[[2]string][]string{}
	values := map[string][]ResValue{}

	for _, s := range script {
		b.assign(locals, s)
		if s.declares {
			continue
		}
		set := cmp.Or(s.after("productFlavors"), s.after("buildTypes"), "main")
		switch call := s.back(0); {
		case s.within("sourceSets") && slices.Contains([]string{"srcDir", "srcDirs", "setSrcDirs", "srcFile", "directories"}, call):
			key := [2]string{s.back(2), s.back(1)}
			for _, dir := range s.literals() {
				extra[key] = append(extra[key], scriptPath(m.Dir, dir))
			}
		case !slices.Contains(sets, set):
		case call == "namespace":
			m.Namespace = cmp.Or(b.constant(locals, s), m.Namespace)
		case call == "versionName":
			m.VersionName = cmp.Or(b.constant(locals, s), m.VersionName)
		case call == "versionCode":
			m.VersionCode = cmp.Or(b.constant(locals, s), m.VersionCode)
		case call == "applicationId":
			ids[set] = cmp.Or(b.constant(locals, s), ids[set])
		case call == "applicationIdSuffix":
			suffixes[set] = cmp.Or(suffixes[set], b.constant(locals, s))
		case call == "resValue":
			if parts := splitArguments(s.args); len(parts) == 3 {
				values[set] = append(values[set], ResValue{b.evaluate(locals, parts[0]), b.evaluate(locals, parts[1]), b.evaluate(locals, parts[2]), s.file, s.line})
			}
		case s.within("dependencies") && !s.within("buildscript") && !s.within("constraints"):
			b.depend(m, s, sets, locals, accessors)
		}
	}

	for _, set := range sets {
		m.ApplicationID = cmp.Or(m.ApplicationID, ids[set])
		m.ResValues = append(m.ResValues, values[set]...)
		if len(extra) == 0 && !b.has(path.Join(m.Dir, "src"), set) {
			continue
		}
		collect := func(into *[]string, kind string, usual ...string) {
			candidates := extra[[2]string{set, kind}]
			for _, name := range usual {
				candidates = append(candidates, path.Join(m.Dir, "src", set, name))
			}
			for _, file := range candidates {
				if b.exists(file) && !slices.Contains(*into, file) {
					*into = append(*into, file)
				}
			}
		}
		collect(&m.Sources, "java", "java")
		collect(&m.Sources, "kotlin", "kotlin")
		collect(&m.Res, "res", "res", "composeResources")
		collect(&m.Assets, "assets", "assets")
		collect(&m.Native, "jniLibs", "jniLibs", "cpp", "jni")
		collect(&m.Manifests, "manifest", "AndroidManifest.xml")
	}
	if m.Kind == Application {
		m.ApplicationID = cmp.Or(m.ApplicationID, m.Namespace)
		for _, set := range slices.Concat([]string{"main"}, m.Chosen, []string{"debug"}) {
			if m.ApplicationID != "" {
				m.ApplicationID += join(".", strings.TrimPrefix(suffixes[set], "."))
			}
		}
	}
}

func (b *build) constant(locals variables, s *statement) string {
	if value := b.evaluate(locals, s.args); !strings.Contains(value, "$") {
		return value
	}
	return ""
}

func splitArguments(args []token) (parts [][]token) {
	for {
		i := slices.Index(args, token{mark, ","})
		if i < 0 {
			return append(parts, args)
		}
		parts, args = append(parts, args[:i]), args[i+1:]
	}
}

// sourceSets lists those of a debug variant, the winner first.
func sourceSets(flavors []string) []string {
	sets := []string{camel(append(slices.Clone(flavors), "debug")), "debug"}
	if len(flavors) > 1 {
		sets = append(sets, camel(flavors))
	}
	return slices.Compact(slices.Concat(sets, flavors, []string{"main", "androidDebug", "androidMain", "commonJvmMain", "commonMain"}))
}

// names reports whether a request such as freeStaging asks for the flavor.
func names(wanted, flavor string) bool {
	for _, form := range []string{capital(wanted), wanted} {
		if _, rest, ok := strings.Cut(form, capital(flavor)); ok && (rest == "" || rest[0] < 'a' && rest[0] > '9') {
			return true
		}
	}
	return false
}

func (b *build) chooseFlavors(m *Module, script []*statement, wanted string) {
	var dimensions, defaults []string
	dimensionOf := map[string]string{}
	declare := func(flavor string) {
		if !slices.Contains(m.Flavors, flavor) {
			m.Flavors = append(m.Flavors, flavor)
		}
	}
	for _, s := range script {
		switch flavor := s.after("productFlavors"); {
		case s.within("flavorDimensions"):
			dimensions = append(dimensions, s.literals()...)
		case slices.Contains([]string{"", "all", "each", "forEach", "configureEach", "if", "for", "map", "find"}, flavor):
		case b.functions[flavor] != nil: // a loop over an enum's entries
			for _, entry := range b.functions[flavor] {
				if len(entry.path) == 2 && !entry.declares {
					declare(entry.back(0))
				}
			}
		default:
			declare(flavor)
			if s.back(0) == "dimension" {
				dimensionOf[flavor] = b.evaluate(nil, s.args)
			} else if s.back(0) == "isDefault" && !slices.Contains(s.args, token{word, "false"}) {
				defaults = append(defaults, flavor)
			}
		}
	}
	if len(dimensions) < 2 {
		clear(dimensionOf)
		dimensions = []string{""}
	}
	asked := slices.DeleteFunc(slices.Clone(m.Flavors), func(flavor string) bool { return !names(wanted, flavor) })
	slices.SortStableFunc(asked, func(a, b string) int { return len(b) - len(a) })
	candidates := slices.Concat(asked, defaults, m.Flavors)
	for _, dimension := range dimensions {
		i := slices.IndexFunc(candidates, func(flavor string) bool { return cmp.Or(dimensionOf[flavor], dimensions[0]) == dimension })
		if i >= 0 && !slices.Contains(m.Chosen, candidates[i]) {
			m.Chosen = append(m.Chosen, candidates[i])
		}
	}
}
