package agent

import (
	"cmp"
	"slices"

	"mig/internal/diag"
)

// Settings say which agent plays a role.
type Settings struct {
	Agent string `json:"agent,omitempty"` // claude, codex or cursor
	// Cmd is a shell line that takes the prompt on stdin, in place of Agent.
	Cmd   string `json:"cmd,omitempty"`
	Model string `json:"model,omitempty"`
	// Args are added to the host's command line.
	Args []string `json:"args,omitempty"`
	// Allow lists further commands that Claude Code may run as a generator.
	Allow []string `json:"allow,omitempty"`
	Price Price    `json:"price,omitzero"`
}

// A Price, in US dollars for a million tokens, estimates a cost that the host does not report.
type Price struct {
	Input  float64 `json:"input,omitempty"`
	Output float64 `json:"output,omitempty"`
}

func (p Price) of(used tokens) float64 {
	const cacheDiscount = 10
	return (cmp.Or(p.Input, 5)*(float64(used.input)+float64(used.cached)/cacheDiscount) + cmp.Or(p.Output, 25)*float64(used.output)) / 1e6
}

// Named reports whether the settings name an agent at all.
func (s Settings) Named() bool { return s.Agent != "" || s.Cmd != "" }

// Identity leaves out the permissions, which do not carry over to another role.
func (s Settings) Identity() Settings {
	return Settings{Agent: s.Agent, Cmd: s.Cmd, Model: s.Model, Price: s.Price}
}

// Over fills in from other settings what these leave out. One agent's model and
// arguments mean nothing to another, so naming a different agent takes none.
func (s Settings) Over(other Settings) Settings {
	if s.Named() && other.Named() && (s.Agent != other.Agent || s.Cmd != other.Cmd) {
		return s
	}
	return Settings{
		Agent: cmp.Or(s.Agent, other.Agent), Cmd: cmp.Or(s.Cmd, other.Cmd), Model: cmp.Or(s.Model, other.Model),
		Args: slices.Concat(other.Args, s.Args), Allow: slices.Concat(other.Allow, s.Allow),
		Price: cmp.Or(s.Price, other.Price),
	}
}

// Check reports a setting that cannot work.
func (s Settings) Check() error {
	switch _, known := s.host(); {
	case s.Agent != "" && s.Cmd != "":
		return diag.Inputf("name an agent or a command, not both")
	case s.Agent != "" && !known:
		return diag.Inputf("the agent %q is none of claude, codex and cursor; any other program can be given as a command", s.Agent)
	case s.Price.Input < 0 || s.Price.Output < 0:
		return diag.Inputf("a price is negative")
	}
	return nil
}

// modelAndArgs are what a person adds to any host's command line.
func (s Settings) modelAndArgs() []string {
	if s.Model == "" {
		return s.Args
	}
	return append([]string{"--model", s.Model}, s.Args...)
}
