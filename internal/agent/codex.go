package agent

import (
	"slices"
	"strings"

	"mig/internal/proc"
)

func codexArgs(s Settings, req Request) []string {
	sandbox := []string{"-s", "workspace-write"}
	if req.Role != Generator {
		sandbox = []string{"-s", "read-only", "--output-schema", req.SchemaFile}
	}
	return slices.Concat([]string{"exec", "--json"}, sandbox, s.modelAndArgs(), []string{"-"})
}

type codexEvent struct {
	Type, Message string
	Item          struct{ Type, Text string }
	Error         struct{ Message string }
	Usage         struct {
		Input  int `json:"input_tokens"` // the cached ones among them
		Cached int `json:"cached_input_tokens"`
		Output int `json:"output_tokens"`
	}
}

func readCodex(output proc.Output) Reply {
	var (
		last   codexEvent
		answer string
	)
	for last = range events[codexEvent](output.Stdout) {
		switch usage := last.Usage; {
		case last.Item.Type == "agent_message":
			answer = last.Item.Text
		case last.Type == "turn.completed":
			return Reply{Ending: Finished, Text: answer, tokens: tokens{usage.Input - usage.Cached, usage.Cached, usage.Output}}
		case last.Type == "turn.failed":
			return Reply{Ending: endingOf(last.Error.Message, GaveUp), Text: last.Error.Message}
		}
	}
	// Without a network it never fails, and is still trying when its time is up.
	if strings.HasPrefix(last.Message, "Reconnecting") {
		return Reply{Ending: endingOf(last.Message, Limited), Text: last.Message}
	}
	return unanswered(output, last.Type != "")
}
