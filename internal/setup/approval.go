package setup

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mig/internal/files"
	"mig/inventory"
	"mig/inventory/syntax"
)

// An Approval says how far a person has let Codex run a project's hooks.
type Approval string

// The approvals. Codex says nothing when it skips a hook that lacks one.
const (
	Unused     Approval = "not used on this machine"
	Untrusted  Approval = "the project is not trusted"
	Unapproved Approval = "the hooks are not approved as they now read"
	Approved   Approval = "approved"
)

// CodexApproval reads the user's own Codex settings. Asking Codex would take
// seconds and start its servers; a test holds this to the real client's answer.
func CodexApproval(root string, git *Repository) Approval {
	home, _ := os.UserHomeDir()
	config, err := files.ReadText(filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml"))
	if err != nil {
		return Unused
	}
	// A linked work tree has the trust and the approvals of the main one.
	roots, trusted := []string{root}, []string{root}
	if git != nil {
		main := filepath.Dir(git.Common)
		roots, trusted = append(roots, filepath.Join(main, git.Prefix)), append(trusted, git.Top, main)
	}
	tables := quotedTables(string(config))
	if !slices.ContainsFunc(tables, func(t quotedTable) bool {
		return t.parent == "projects" && isAny(t.key, trusted, "") && t.value("trust_level") == "trusted"
	}) {
		return Untrusted
	}

	text, _ := files.ReadText(filepath.Join(root, Codex.Settings()))
	d, err := parseDocument(text)
	if err != nil {
		return Unapproved
	}
	for _, e := range Codex.events() {
		place, hash := codexIdentity(e, d.root.Get("hooks", e.name).List())
		if !slices.ContainsFunc(tables, func(t quotedTable) bool {
			file, ours := strings.CutSuffix(t.key, place)
			return t.parent == "hooks.state" && ours && isAny(file, roots, Codex.Settings()) && t.value("trusted_hash") == hash && t.value("enabled") != "false"
		}) {
			return Unapproved
		}
	}
	return Approved
}

// codexIdentity gives the position and the digest by which Codex knows mig's hook for an event.
func codexIdentity(e event, groups []*syntax.Value) (place, hash string) {
	type handler struct {
		Async   bool        `json:"async"`
		Command string      `json:"command"`
		Timeout json.Number `json:"timeout"`
		Type    string      `json:"type"`
	}
	type definition struct {
		Event   string    `json:"event_name"`
		Hooks   []handler `json:"hooks"`
		Matcher string    `json:"matcher,omitempty"`
	}
	name := strings.Join(inventory.Words(e.name), "_")
	for i, group := range groups {
		for j, h := range Codex.handlers(group) {
			command, timeout := h.Get("command").Text(), json.Number("600")
			if given := h.Get("timeout"); given != nil && given.Kind == syntax.Number {
				timeout = json.Number(given.Scalar)
			}
			if callsMigSomewhere(Codex, []byte(command)) {
				var canonical bytes.Buffer
				_ = json.Compact(&canonical, files.EncodeJSON(definition{name, []handler{{isAsync(h), command, timeout, "command"}}, group.Get("matcher").Text()}))
				return fmt.Sprintf(":%s:%d:%d", name, i, j), fmt.Sprintf("sha256:%x", sha256.Sum256(canonical.Bytes()))
			}
		}
	}
	return "", "missing"
}

func isAny(path string, dirs []string, file string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(dirs, func(dir string) bool {
		other, err := os.Stat(filepath.Join(dir, file))
		return err == nil && os.SameFile(info, other)
	})
}

// A quotedTable is a TOML table in the form that Codex writes: [parent."key"].
type quotedTable struct{ parent, key, body string }

func quotedTables(config string) (tables []quotedTable) {
	for _, match := range regexp.MustCompile(`(?m)^\[([\w.]+)\.(".*"|'.*')\][^\n]*((?:\n[^\[\n].*|\n$)*)`).FindAllStringSubmatch(config, -1) {
		key := strings.Trim(match[2], "'")
		if match[2][0] == '"' {
			key, _ = strconv.Unquote(key)
		}
		tables = append(tables, quotedTable{match[1], key, match[3]})
	}
	return tables
}

func (t quotedTable) value(key string) string {
	if match := regexp.MustCompile(`(?m)^\s*` + key + `\s*=\s*["']?([\w:]+)`).FindStringSubmatch(t.body); match != nil {
		return match[1]
	}
	return ""
}
