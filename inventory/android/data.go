package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/syntax"
)

// sink reports whether a mark is where a call chain ends.
func (m mark) sink() bool {
	return m.kind == inventory.Endpoint || m.kind == inventory.Storage || m.kind == inventory.Permission
}

// annotations marks Retrofit's endpoints, Room's queries and routers' injected arguments.
func (m *marker) annotations(s *symbol) {
	for _, a := range s.Annotations {
		switch a.Name {
		case "GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "HTTP":
			path := m.evaluate(m.argument(a.Args, "value", "path"), 0)
			m.add(s.NameAt, inventory.Endpoint, cmp.Or(path, s.title()), a.Name).strong = true
		case "Query", "RawQuery", "Insert", "Update", "Delete", "Upsert":
			if s.Kind != syntax.FunctionDecl || s.parent == nil {
				continue
			}
			sql := m.evaluate(m.argument(a.Args, "value"), 0)
			reads := a.Name == "RawQuery" || strings.HasPrefix(strings.ToUpper(strings.TrimSpace(sql)), "SELECT")
			m.add(s.NameAt, inventory.Storage, cmp.Or(tableIn(sql), m.entityTable(s), s.parent.Name), "Room").strong = !reads
		case "Autowired":
			name, _ := m.stringOf(m.argument(a.Args, "name"))
			if s.Kind == syntax.PropertyDecl {
				m.add(s.NameAt, inventory.Argument, cmp.Or(name, s.Name), m.Text(s.Type))
			}
		}
	}
}

// tableIn returns the first table that a statement names, or "".
func tableIn(sql string) string {
	words := strings.Fields(strings.ReplaceAll(sql, "(", " ( "))
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"IF", "NOT", "EXISTS", "OR", "REPLACE", "IGNORE", "ABORT", "FAIL", "ROLLBACK"}, strings.ToUpper(word))
	})
	for i, word := range words[:max(0, len(words)-1)] {
		if slices.Contains([]string{"FROM", "INTO", "UPDATE", "TABLE"}, strings.ToUpper(word)) && words[i+1] != unknownPart && words[i+1] != "(" {
			return strings.Trim(words[i+1], "`'\";)")
		}
	}
	return ""
}

// shapesSchema reports whether a statement only prepares a database, which is no effect of the gesture that first opens it.
func shapesSchema(sql string) bool {
	return hasPrefix(strings.ToUpper(strings.TrimSpace(sql)), "CREATE", "ALTER", "PRAGMA")
}

func (m *marker) entityTable(function *symbol) string {
	for _, r := range within(m.refs, function.Span) {
		if a, ok := r.to.Annotation("Entity"); ok {
			name, _ := r.to.file.stringOf(r.to.file.argument(a.Args, "tableName"))
			return cmp.Or(name, r.to.Name)
		}
	}
	return ""
}

func (m *marker) dataWord(i int, word string) {
	switch word {
	case "permission":
		if name := m.Word(i + 2); m.Word(i-2) == "Manifest" && name != "" {
			m.add(i, inventory.Permission, "android.permission."+name, "").strong = true
		}
	case "cacheDir", "filesDir", "externalCacheDir", "getCacheDir", "getFilesDir", "getExternalCacheDir", "getExternalFilesDir",
		"getExternalStorageDirectory", "getExternalStoragePublicDirectory", "openFileOutput", "openFileInput":
		if _, declared := m.refAt(i); !declared && m.Kind(i+1) != '=' && m.Kind(i+1) != ':' {
			if strings.HasPrefix(word, "get") {
				word = accessorTwin(word)
			}
			m.add(i, inventory.Storage, word, "files").strong = true
		}
	}
}

func (m *marker) dataLiteral(i int, text string) {
	switch {
	case strings.HasPrefix(text, "android.permission."):
		m.add(i, inventory.Permission, text, "").strong = true
	case hasPrefix(text, "https://", "http://", "wss://", "ws://") && !contains(text, "schemas.", "w3.org", " ") && !strings.HasSuffix(text, "//") &&
		m.Kind(m.callee(m.Up(i))-1) != '@':
		m.add(i, inventory.Endpoint, m.template(i, 0), "URL")
	}
}

// keyedType is the type that a method such as getStringExtra or putInt reads or writes by a key, or "".
func keyedType(method string) (kind string, writes bool) {
	for _, verb := range [...]string{"get", "put", "decode", "encode", "save", "set"} {
		if kind, ok := strings.CutPrefix(method, verb); ok {
			kind = strings.TrimSuffix(strings.TrimSuffix(kind, "Compat"), "Extra")
			if kind == "" && verb != "set" || hasPrefix(kind, "String", "Int", "Long", "Bool", "Float", "Double", "Parcelable", "Serializable", "Bundle", "CharSequence", "Object") {
				return cmp.Or(kind, "Any"), verb != "get" && verb != "decode"
			}
		}
	}
	return "", false
}

// dataCall marks the reading of launch arguments, and calls of storage and HTTP libraries.
func (m *marker) dataCall(i int, name string) {
	kind, writes := keyedType(name)
	switch name {
	case "query", "rawQuery", "execSQL", "insert", "insertOrThrow", "update", "delete", "post", "patch", "url", "updateData", "executeTransaction", "executeTransactionAsync", "remove":
	default:
		if kind == "" && !strings.HasSuffix(name, "PreferencesKey") {
			return
		}
	}
	owner := strings.ToLower(m.Text(span(m.chainStart(i), i)))
	if m.Kind(i-1) != '.' && m.Kind(m.Up(i)) == '{' { // edit { putString(…) }
		scope := m.callee(m.Up(i))
		owner = strings.ToLower(m.Text(span(m.chainStart(scope), scope+1)))
	}
	key, known := m.stringOf(m.argument(m.arguments(i), "key"))
	_, declared := m.refAt(i)
	store := func(name, mechanism string, writes bool) {
		m.add(i, inventory.Storage, name, mechanism).strong = writes
	}
	switch {
	case known && kind != "" && !writes && (strings.Contains(name, "Extra") || contains(owner, "argument", "args", "extras", "savedstatehandle")):
		if !hasPrefix(owner, "data", "result") {
			m.add(i, inventory.Argument, key, kind)
		}
	case known && strings.HasSuffix(name, "PreferencesKey"):
		store(key, "DataStore", true)
	case name == "updateData" && strings.Contains(m.Source, "androidx.datastore"):
		store(m.viewBefore(i), "DataStore", true)
	case known && (kind != "" || name == "remove") && contains(owner, "mmkv", "kv."):
		store(key, "MMKV", writes || name == "remove")
	case known && (kind != "" || name == "remove") && (contains(owner, "pref", "edit", "sputil", "storage") || hasPrefix(owner, "sp.", "msp.")):
		store(key, "SharedPreferences", writes || name == "remove")
	case declared:
	case known && kind == "" && (hasSuffix(owner, "db.", "database.", "database().") || name == "rawQuery" || name == "execSQL"):
		acts := name != "query" && name != "rawQuery"
		if name == "rawQuery" || name == "execSQL" {
			acts = acts && !shapesSchema(key)
			key = cmp.Or(tableIn(key), "database")
		}
		store(key, "SQLite", acts)
	case kind == "" && hasSuffix(owner, "resolver.", "resolver()."):
		store("contentResolver", "ContentProvider", name != "query")
	case strings.HasPrefix(name, "executeTransaction"):
		store("realm", "Realm", true)
	case known && name == "url" && strings.Contains(key, "/"):
		m.add(i, inventory.Endpoint, key, "URL").strong = true
	case known && strings.HasSuffix(owner, "client.") && slices.Contains([]string{"get", "post", "put", "delete", "patch"}, name):
		m.add(i, inventory.Endpoint, key, strings.ToUpper(name)).strong = true
	}
}

// foldTables makes one fact of a function that loads or saves a whole set of
// settings, and of the texts of a table of data, such as a list of provinces.
func (m *marker) foldTables() {
	const mostKeys, mostTexts = 8, 40
	for _, s := range m.symbols {
		marks, keys, texts := within(m.marks, s.header()), 0, 0
		for _, mark := range marks {
			if mark.kind == inventory.Storage {
				keys++
			} else if mark.kind == inventory.Text && !s.composable {
				texts++
			}
		}
		for i := range marks {
			if mark := &marks[i]; mark.kind == inventory.Storage && keys > mostKeys {
				mark.name = s.title()
			} else if mark.kind == inventory.Text && texts > mostTexts {
				mark.kind, mark.name, mark.value = inventory.Storage, s.title(), "a table in the code"
			}
		}
	}
}
