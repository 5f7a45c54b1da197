package agent

import "mig/internal/proc"

func cursorArgs(s Settings, req Request) []string {
	args := []string{"-p", "--trust", "--output-format", "json", "--sandbox", "enabled"}
	if req.Role != Generator {
		args = append(args, "--mode", "ask")
	}
	return append(args, s.modelAndArgs()...)
}

type cursorEvent struct {
	Type, Result string
	IsError      bool `json:"is_error"`
}

func readCursor(output proc.Output) Reply {
	for event := range events[cursorEvent](output.Stdout) {
		if event.Type == "result" && event.IsError {
			return Reply{Ending: endingOf(event.Result, GaveUp), Text: event.Result}
		} else if event.Type == "result" {
			return Reply{Ending: Finished, Text: event.Result}
		}
	}
	return unanswered(output, false)
}
