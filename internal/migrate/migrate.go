// Package migrate owns mig's operations. Each one loads, calls the stages and
// saves: a request goes in, and an Answer comes out that every door can show.
package migrate

import (
	"path/filepath"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/proc"
)

// Env is what a door gives every operation.
type Env struct {
	Dir    string // absolute; relative paths in a request start here
	Runner proc.Runner
	// OnProgress, when set, hears of long work. It may be called concurrently.
	OnProgress func(Progress)
}

// Progress is one step of long work. Total is zero when it is not known.
type Progress struct {
	Message     string
	Done, Total int
}

func (e Env) report(progress Progress) {
	if e.OnProgress != nil {
		e.OnProgress(progress)
	}
}

func (e Env) path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(e.Dir, path)
}

// ReadFile reads a file that a request names.
func (e Env) ReadFile(path string) ([]byte, error) { return files.Read(e.path(path), files.MaxText) }

// An Answer is both the --json output and the MCP result of an operation.
type Answer[T any] struct {
	Schema   int            `json:"schema"`
	OK       bool           `json:"ok"`
	Result   *T             `json:"result,omitempty"`
	Error    string         `json:"error,omitempty"`
	Findings []diag.Finding `json:"findings"`
}

// answer is yes unless a finding is an error.
func answer[T any](result T, findings []diag.Finding) Answer[T] {
	return Answer[T]{OK: !diag.HasError(findings), Result: &result, Findings: findings}
}

// Sealed completes the answer for a door, with the error that came beside it.
func (a Answer[T]) Sealed(err error) Answer[T] {
	a.Schema = 1
	a.Findings = append([]diag.Finding{}, a.Findings...)
	diag.SortBySeverity(a.Findings)
	if err != nil {
		a.OK, a.Error = false, err.Error()
	}
	return a
}
