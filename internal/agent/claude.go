package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/internal/proc"
)

func claudeArgs(s Settings, req Request) []string {
	args := []string{"-p", "--output-format", "stream-json", "--verbose", "--max-budget-usd", fmt.Sprintf("%.2f", max(req.Budget, 0.01))}
	if req.Reference != "" {
		args = append(args, "--add-dir", req.Reference)
	}
	if req.Role != Generator {
		// With no shell and no MCP server, nothing is left that could write.
		args = append(args, "--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob", "--strict-mcp-config", "--json-schema", string(req.Schema))
		return append(args, s.modelAndArgs()...)
	}
	args = append(args, "--permission-mode", "acceptEdits", "--allowedTools", "mcp__mig")
	for _, command := range slices.Concat(req.Commands, s.Allow) {
		args = append(args, "Bash("+command+")", "Bash("+command+" *)")
	}
	// An added folder is writable under acceptEdits, unless a rule says otherwise.
	if inner, _ := filepath.Rel(req.Reference, req.Dir); req.Reference != "" && !filepath.IsLocal(inner) {
		args = append(args, "--disallowedTools", "Edit(/"+posixPath(req.Reference)+"/**)")
	}
	return append(args, s.modelAndArgs()...)
}

// posixPath gives C:\app as /c/app, as Claude Code's rules name it.
func posixPath(path string) string {
	if drive := filepath.VolumeName(path); drive != "" {
		path = "/" + strings.ToLower(strings.TrimSuffix(drive, ":")) + path[len(drive):]
	}
	return filepath.ToSlash(path)
}

type claudeEvent struct {
	Type, Subtype, Result string
	IsError               bool            `json:"is_error"`
	Errors                []string        `json:"errors"`
	Structured            json.RawMessage `json:"structured_output"`
	Cost                  float64         `json:"total_cost_usd"`
	Status                int             `json:"api_error_status"`
	Limit                 struct {
		Status   string
		ResetsAt int64
	} `json:"rate_limit_info"`
	Message struct {
		ID    string
		Usage struct {
			Input   int `json:"input_tokens"`
			Written int `json:"cache_creation_input_tokens"`
			Cached  int `json:"cache_read_input_tokens"`
			Output  int `json:"output_tokens"`
		}
	}
}

func readClaude(output proc.Output) Reply {
	var (
		last, result claudeEvent
		until        time.Time
		used         tokens // a run that is stopped reports no cost, only these
		counted      string
	)
	for last = range events[claudeEvent](output.Stdout) {
		switch usage := last.Message.Usage; {
		case last.Type == "result":
			result = last
		case last.Limit.Status == "rejected":
			until = time.Unix(last.Limit.ResetsAt, 0)
		case last.Type == "assistant" && last.Message.ID != counted:
			used, counted = tokens{used.input + usage.Input + usage.Written, used.cached + usage.Cached, used.output + usage.Output}, last.Message.ID
		}
	}
	reply := unanswered(output, last.Type != "")
	if result.Type != "" {
		reply = Reply{Ending: result.ending(), Cost: result.Cost, Text: cmp.Or(string(result.Structured), result.Result, strings.Join(result.Errors, "; "))}
	}
	if reply.Ending == GaveUp && (!until.IsZero() || last.Subtype == "api_retry") {
		reply.Ending = Limited
	}
	reply.Until, reply.tokens = until, used
	return reply
}

func (e claudeEvent) ending() Ending {
	switch {
	case !e.IsError:
		return Finished
	case e.Subtype != "success": // the client's own limits; an error of the API is a "success"
		return GaveUp
	case e.Status == http.StatusTooManyRequests, e.Status >= http.StatusInternalServerError:
		return Limited
	case e.Status >= http.StatusUnauthorized && e.Status <= http.StatusNotFound: // the key, payment, or the model's name
		return Refused
	default:
		return endingOf(e.Result, GaveUp)
	}
}
