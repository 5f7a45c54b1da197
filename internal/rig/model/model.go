// Package model is a scripted model on loopback, and the real Claude Code and Codex
// set up to talk to it and to nothing else. It is not part of the mig binary.
//
//	server := model.Serve(t, model.Script(model.Write("a.txt", "hello"), model.Shell("ls")))
//	client := model.NewClient(t, model.Claude, server)
//	client.Work(t, project, "a prompt")
//	assert.Contains(t, server.Heard(), "a.txt")
package model

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// An Action is one reply of the model, in terms that both clients have.
type Action struct {
	kind       kind
	name, text string
	status     int
}

type kind int

const (
	say kind = iota
	shell
	write
	tool
	mcp
	verdict
	fail
)

// Say ends the turn with a text.
func Say(text string) Action { return Action{kind: say, text: text} }

// Shell runs a command.
func Shell(command string) Action { return Action{kind: shell, text: command} }

// Write creates a file, with Claude Code's Write or a Codex patch.
func Write(path, content string) Action { return Action{kind: write, name: path, text: content} }

// Tool calls a tool by the client's own name for it, or Codex's NAMESPACE.NAME, with JSON arguments.
func Tool(name, arguments string) Action { return Action{kind: tool, name: name, text: arguments} }

// MCP calls a tool of the MCP server named mig, with JSON arguments.
func MCP(name, arguments string) Action { return Action{kind: mcp, name: name, text: arguments} }

// Verdict gives the JSON answer of a run that was started with a schema.
func Verdict(answer string) Action { return Action{kind: verdict, text: answer} }

// Fail answers with an HTTP error.
func Fail(status int, message string) Action {
	return Action{kind: fail, status: status, text: message}
}

// A Request is one call of the model.
type Request struct {
	// Text holds every string of the conversation so far, one on a line: prompts,
	// injected context and tool results.
	Text string
	// Turn counts the model's earlier replies in this conversation.
	Turn int
	Body []byte
}

// Script replies with each action in turn, and then says "done".
func Script(actions ...Action) func(Request) Action {
	return func(Request) (next Action) {
		if len(actions) == 0 {
			return Say("done")
		}
		next, actions = actions[0], actions[1:]
		return next
	}
}

// A Server speaks Anthropic's Messages API and OpenAI's Responses API.
type Server struct {
	URL string

	mu       sync.Mutex
	reply    func(Request) Action
	requests []Request
}

// Serve starts a server that lasts for the test. It calls reply for one request at a time.
func Serve(t testing.TB, reply func(Request) Action) *Server {
	s := &Server{reply: reply}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", s.handle(streamMessage))
	mux.Handle("POST /v1/responses", s.handle(streamResponse))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns those that were answered so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Heard is the text of the latest request.
func (s *Server) Heard() string {
	if requests := s.Requests(); len(requests) > 0 {
		return requests[len(requests)-1].Text
	}
	return ""
}

func (s *Server) handle(stream func(w io.Writer, id string, action Action)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request, err := parseRequest(body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests = append(s.requests, request)
		action := s.reply(request)
		if action.kind == fail {
			http.Error(w, fmt.Sprintf(`{"type":"error","error":{"type":"scripted","message":%s}}`, quote(action.text)), action.status)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		stream(w, fmt.Sprint(len(s.requests)), action)
	}
}

func parseRequest(body []byte) (Request, error) {
	var conversation struct{ Messages, Input []json.RawMessage }
	if err := json.Unmarshal(body, &conversation); err != nil {
		return Request{}, err
	}
	request := Request{Body: body}
	var text strings.Builder
	for _, entry := range slices.Concat(conversation.Messages, conversation.Input) {
		var head struct{ Role, Type string }
		if json.Unmarshal(entry, &head) == nil && (head.Role == "assistant" || strings.HasSuffix(head.Type, "_call")) {
			request.Turn++
		}
		decoder := json.NewDecoder(strings.NewReader(string(entry)))
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			if value, ok := token.(string); ok {
				text.WriteString(value + "\n")
			}
		}
	}
	request.Text = text.String()
	return request, nil
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}
