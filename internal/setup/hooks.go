package setup

import (
	"regexp"
	"slices"

	"mig/internal/ohproject"
	"mig/inventory/syntax"
)

// hookSettings are mig's entries in a host's hook settings.
type hookSettings struct{ Host }

type hookHandler struct {
	Type    string `json:"type,omitempty"`
	Command string `json:"command"`
	Matcher string `json:"matcher,omitempty"`
	Timeout int    `json:"timeout"`
}

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []hookHandler `json:"hooks"`
}

func (h Host) entry(e event) string {
	if h == Cursor {
		return ohproject.JSON(hookHandler{Command: h.command(), Matcher: e.tools, Timeout: e.timeout})
	}
	return ohproject.JSON(hookGroup{e.tools, []hookHandler{{Type: "command", Command: h.command(), Timeout: e.timeout}}})
}

// handlers returns what an entry of an event's list runs.
func (h Host) handlers(entry *syntax.Value) []*syntax.Value {
	if h == Cursor {
		return []*syntax.Value{entry}
	}
	return entry.Get("hooks").List()
}

// callsMigSomewhere needs no valid JSON. It also knows a command in which a person wrote mig's full path.
func callsMigSomewhere(h Host, text []byte) bool {
	return regexp.MustCompile(`\bmig(\.exe)?\W*hook ` + string(h)).Match(text)
}

func (h Host) callsMig(entry *syntax.Value) bool {
	return slices.ContainsFunc(h.handlers(entry), func(handler *syntax.Value) bool {
		return callsMigSomewhere(h, []byte(handler.Get("command").Text()))
	})
}

func (s hookSettings) add(text []byte) ([]byte, error) {
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	if s.Host == Cursor && d.root.Get("version") == nil {
		d.append(d.root, "version", "1")
	}
	for _, e := range s.events() {
		list, err := d.container(syntax.Array, "hooks", e.name)
		if err != nil {
			return nil, err
		}
		// Codex knows an approved hook by its position, so mig's goes last.
		if !slices.ContainsFunc(list.Items, s.callsMig) {
			d.append(list, "", s.entry(e))
		}
	}
	return d.text, nil
}

func (s hookSettings) remove(text []byte) ([]byte, error) {
	if !callsMigSomewhere(s.Host, text) {
		return text, nil
	}
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	for _, e := range s.events() {
		if i := slices.IndexFunc(d.root.Get("hooks", e.name).List(), func(entry *syntax.Value) bool { return d.holds(entry, s.entry(e)) }); i >= 0 {
			d.delete(i, "hooks", e.name)
		}
		if slices.ContainsFunc(d.root.Get("hooks", e.name).List(), s.callsMig) {
			err = kept{"a hook that calls mig was edited, so it stays", "delete it by hand"}
		}
	}
	if s.Host == Cursor && d.holds(d.root, `{"version": 1}`) {
		return nil, nil
	}
	return d.remainder(), err
}
