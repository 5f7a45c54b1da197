package model

import (
	"fmt"
	"io"
	"strings"
)

// event writes one server-sent event; fields are the rest of its JSON object.
func event(w io.Writer, name, fields string, args ...any) {
	fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", name, name, fmt.Sprintf(fields, args...))
}

// streamMessage answers Claude Code.
func streamMessage(w io.Writer, id string, action Action) {
	name, input := action.name, action.text
	switch action.kind {
	case shell:
		name, input = "Bash", `{"command":`+quote(action.text)+`}`
	case write:
		name, input = "Write", `{"file_path":`+quote(action.name)+`,"content":`+quote(action.text)+`}`
	case mcp:
		name = "mcp__mig__" + action.name
	case verdict:
		name = "StructuredOutput"
	}
	block := fmt.Sprintf(`{"type":"tool_use","id":"toolu_%s","name":%q,"input":{}}`, id, name)
	delta, stop := `{"type":"input_json_delta","partial_json":`+quote(input)+`}`, "tool_use"
	if action.kind == say {
		block, delta, stop = `{"type":"text","text":""}`, `{"type":"text_delta","text":`+quote(action.text)+`}`, "end_turn"
	}
	event(w, "message_start", `,"message":{"id":"msg_%s","type":"message","role":"assistant","model":"scripted","content":[],"usage":{"input_tokens":100,"output_tokens":1}}`, id)
	event(w, "content_block_start", `,"index":0,"content_block":%s`, block)
	event(w, "content_block_delta", `,"index":0,"delta":%s`, delta)
	event(w, "content_block_stop", `,"index":0`)
	event(w, "message_delta", `,"delta":{"stop_reason":%q},"usage":{"output_tokens":10}`, stop)
	event(w, "message_stop", "")
}

// streamResponse answers Codex.
func streamResponse(w io.Writer, id string, action Action) {
	call := func(name, arguments string) string {
		return fmt.Sprintf(`"type":"function_call","call_id":"call_%s","name":%q,"arguments":%s`, id, name, quote(arguments))
	}
	var item string
	switch action.kind {
	case shell:
		item = call("exec_command", `{"login":false,"cmd":`+quote(action.text)+`}`)
	case write:
		lines := strings.ReplaceAll(strings.TrimSuffix(action.text, "\n"), "\n", "\n+")
		patch := "*** Begin Patch\n*** Add File: " + action.name + "\n+" + lines + "\n*** End Patch\n"
		item = fmt.Sprintf(`"type":"custom_tool_call","call_id":"call_%s","name":"apply_patch","input":%s`, id, quote(patch))
	case tool:
		item = call(action.name, action.text)
		if namespace, name, ok := strings.Cut(action.name, "."); ok {
			item = `"namespace":` + quote(namespace) + "," + call(name, action.text)
		}
	case mcp:
		item = `"namespace":"mcp__mig",` + call(action.name, action.text)
	default:
		item = fmt.Sprintf(`"type":"message","role":"assistant","id":"msg_%s","content":[{"type":"output_text","text":%s}]`, id, quote(action.text))
	}
	event(w, "response.created", `,"response":{"id":"resp_%s"}`, id)
	event(w, "response.output_item.done", `,"item":{%s}`, item)
	event(w, "response.completed", `,"response":{"id":"resp_%s","usage":{"input_tokens":100,"output_tokens":10,"total_tokens":110}}`, id)
}
