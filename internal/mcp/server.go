// Package mcp owns the door that serves mig's operations as tools of the Model
// Context Protocol. It offers none that is a person's.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/workspace"
)

const instructions = `mig keeps the scope and the proof of this repository's work. In a migration, call next, do what its brief says, and repeat.
Every tool answers with one JSON object. "ok": false with findings is about the code: repair it. An "error" means that mig could not answer.
Paths are relative to the folder of mig.json.
Statuses are computed from code, contracts and evidence, and no tool sets one.`

// NewServer offers the tools for the project at env.Dir.
func NewServer(env migrate.Env, version string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "mig", Version: version}, &sdk.ServerOptions{Instructions: instructions})
	for _, t := range tools() {
		t.addTo(server, env)
	}
	return server
}

// An effect is what a tool does besides answering.
type effect int

const (
	reads effect = iota
	writes
)

// A tool is an operation with the words that a model chooses it by.
type tool struct {
	addTo func(*sdk.Server, migrate.Env)
}

type operation[Request, Result any] func(context.Context, migrate.Env, Request) (migrate.Answer[Result], error)

// newTool describes an operation. Each of pictures names image files that go with a result.
func newTool[Request, Result any](name string, does effect, description string, call operation[Request, Result], pictures ...func(Result) []string) tool {
	// No tool replaces a person's work, or writes beyond the project and its app on a phone.
	hints := &sdk.ToolAnnotations{ReadOnlyHint: does == reads, DestructiveHint: new(false), OpenWorldHint: new(false)}
	return tool{func(server *sdk.Server, env migrate.Env) {
		sdk.AddTool(server, &sdk.Tool{Name: name, Description: description, Annotations: hints},
			func(ctx context.Context, called *sdk.CallToolRequest, req Request) (*sdk.CallToolResult, any, error) {
				env := atRoot(env)
				ctx, done := context.WithCancel(ctx)
				defer done()
				env.OnProgress = progressTo(ctx, called)
				answer, err := call.guarded(ctx, env, req)
				result := &sdk.CallToolResult{IsError: err != nil, Content: []sdk.Content{asText(answer.Sealed(err))}}
				for _, of := range pictures {
					if answer.Result != nil {
						result.Content = append(result.Content, images(env.Dir, of(*answer.Result))...)
					}
				}
				return result, nil, nil
			})
	}}
}

// atRoot makes every path in a request or a result relative to the project,
// wherever the host started the server. It looks each time, since init may come later.
func atRoot(env migrate.Env) migrate.Env {
	if root, found := workspace.FindRoot(env.Dir); found {
		env.Dir = root
	}
	return env
}

// guarded keeps a bug in one call from ending the server, which no host starts again.
func (call operation[Request, Result]) guarded(ctx context.Context, env migrate.Env, req Request) (answer migrate.Answer[Result], err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is a bug in mig: %v\n%s", cause, debug.Stack())
		}
	}()
	return call(ctx, env, req)
}

// asText gives the object of --json without its indentation, which a model pays for.
// It is not sent as structured content too: hosts then show that instead of the pictures.
func asText[Result any](answer migrate.Answer[Result]) sdk.Content {
	var text bytes.Buffer
	_ = json.Compact(&text, files.EncodeJSON(answer)) // EncodeJSON gives JSON
	return &sdk.TextContent{Text: text.String()}
}
