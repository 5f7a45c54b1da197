package hook

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"time"

	"mig/internal/files"
	"mig/internal/hook/guard"
	"mig/internal/workspace"
)

type auditEntry struct {
	Time    string `json:"time"`
	File    string `json:"file"`
	Digest  string `json:"digest"` // empty once the file is gone
	Host    Host   `json:"host"`
	Event   event  `json:"event"`
	Session string `json:"session,omitempty"`
}

// audit logs each settings file that differs from its last entry, so hosts that
// report no changes get a log too. A host may name a further file.
func (c *call) audit(reported string) {
	if !c.on(workspace.GuardAudit) {
		return
	}
	log, _ := os.ReadFile(c.w.Path(workspace.AuditLog))
	logged := map[string]string{}
	for line := range bytes.Lines(log) {
		var entry auditEntry
		if json.Unmarshal(line, &entry) == nil {
			logged[entry.File] = entry.Digest
		}
	}
	names := guard.SettingsFiles()
	if reported != "" && !slices.Contains(names, c.w.Rel(reported)) {
		names = append(names, c.w.Rel(reported))
	}
	var added bytes.Buffer
	for _, name := range names {
		entry := auditEntry{Time: time.Now().UTC().Format(time.RFC3339), File: name, Host: c.host, Event: c.event(), Session: c.Session + c.Conversation}
		if text, err := files.ReadText(c.w.Path(name)); err == nil {
			entry.Digest = files.Digest(text)
		}
		if entry.Digest != logged[name] {
			_ = json.NewEncoder(&added).Encode(entry)
		}
	}
	// Appending loses nothing when two sessions log at once. A log that cannot be written must not stop the work.
	if added.Len() > 0 && c.w.WriteScratch() == nil {
		if file, err := os.OpenFile(c.w.Path(workspace.AuditLog), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); err == nil {
			_, _ = added.WriteTo(file)
			file.Close()
		}
	}
}
