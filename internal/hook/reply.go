package hook

import (
	"encoding/json"
	"strings"
)

// An outcome is what a hook has to say, in no host's terms.
type outcome struct {
	// refusal denies a tool, turns a prompt away, or sends a stopping agent back to work.
	refusal string
	context string
}

// Codex runs the tool when a denial has a key that it does not know, so each
// reply has exactly the keys of its event.
type (
	reply struct {
		Specific specific `json:"hookSpecificOutput,omitzero"`
		Decision string   `json:"decision,omitempty"`
		Reason   string   `json:"reason,omitempty"`
	}
	specific struct {
		Event    event  `json:"hookEventName"`
		Decision string `json:"permissionDecision,omitempty"`
		Reason   string `json:"permissionDecisionReason,omitempty"`
		Context  string `json:"additionalContext,omitempty"`
	}
	cursorReply struct {
		Permission   string `json:"permission,omitempty"`
		Continue     *bool  `json:"continue,omitempty"`
		UserMessage  string `json:"user_message,omitempty"`
		AgentMessage string `json:"agent_message,omitempty"`
		Context      string `json:"additional_context,omitempty"`
		FollowUp     string `json:"followup_message,omitempty"`
	}
)

// mostContext is in bytes. Claude Code passes on 10,000 characters, and Codex about 2,500 tokens.
const mostContext = 9000

func (o outcome) encode(host Host, at event) (data []byte) {
	o = outcome{clip(o.refusal, mostContext), clip(o.context, mostContext)}
	switch {
	case host == Cursor:
		data, _ = json.Marshal(o.forCursor(at))
	case o.refusal != "" && at == beforeTool:
		data, _ = json.Marshal(reply{Specific: specific{Event: at, Decision: "deny", Reason: o.refusal}})
	case o.refusal != "":
		data, _ = json.Marshal(reply{Decision: "block", Reason: o.refusal})
	case o.context != "" && at != stop && at != configChange:
		data, _ = json.Marshal(reply{Specific: specific{Event: at, Context: o.context}})
	}
	// "allow" would skip the person's own permission prompt, so no objection is silence.
	return data
}

func (o outcome) forCursor(at event) cursorReply {
	switch {
	case at == beforeTool && o.refusal != "":
		return cursorReply{Permission: "deny", UserMessage: o.refusal, AgentMessage: o.refusal}
	case at == beforeTool:
		return cursorReply{Permission: "allow", AgentMessage: o.context} // Cursor takes silence for a fault
	case at == promptSubmit:
		return cursorReply{Continue: new(o.refusal == ""), UserMessage: o.refusal}
	case at == stop:
		return cursorReply{FollowUp: o.refusal}
	}
	return cursorReply{Context: o.context}
}

// clip keeps the start and the end of a text that is over a limit in bytes.
func clip(text string, limit int) string {
	const gap = "\n[… cut …]\n"
	if len(text) <= limit {
		return text
	}
	room := max(0, limit-len(gap))
	return strings.ToValidUTF8(text[:room-room/3], "") + gap + strings.ToValidUTF8(text[len(text)-room/3:], "")
}

func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n")
}
