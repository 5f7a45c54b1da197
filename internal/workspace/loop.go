package workspace

import (
	"cmp"
	"slices"
	"time"

	"mig/device"
	"mig/internal/agent"
	"mig/internal/diag"
)

// Loop is the "loop" of mig.json. Zero means the default.
type Loop struct {
	Generator agent.Settings `json:"generator,omitzero"`
	// Evaluator is the generator's agent and model when it names none.
	Evaluator agent.Settings `json:"evaluator,omitzero"`

	MaxRounds int             `json:"max_rounds,omitempty"`
	MaxTime   device.Duration `json:"max_time,omitempty"`
	MaxCost   float64         `json:"max_cost,omitempty"` // in US dollars
	// MaxStalls is how many rounds in a row may bring no progress.
	MaxStalls     int             `json:"max_stalls,omitempty"`
	AgentTimeout  device.Duration `json:"agent_timeout,omitempty"`
	VerifyTimeout device.Duration `json:"verify_timeout,omitempty"`
	// Wait is the first pause after a rate limit or an outage. It doubles each time.
	Wait device.Duration `json:"wait,omitempty"`

	NotifyCmd string `json:"notify_cmd,omitempty"`
}

// Over fills in from other settings what these leave out.
func (l Loop) Over(other Loop) Loop {
	return Loop{
		Generator:     l.Generator.Over(other.Generator),
		Evaluator:     l.Evaluator.Over(other.Evaluator),
		MaxRounds:     cmp.Or(l.MaxRounds, other.MaxRounds),
		MaxTime:       cmp.Or(l.MaxTime, other.MaxTime),
		MaxCost:       cmp.Or(l.MaxCost, other.MaxCost),
		MaxStalls:     cmp.Or(l.MaxStalls, other.MaxStalls),
		AgentTimeout:  cmp.Or(l.AgentTimeout, other.AgentTimeout),
		VerifyTimeout: cmp.Or(l.VerifyTimeout, other.VerifyTimeout),
		Wait:          cmp.Or(l.Wait, other.Wait),
		NotifyCmd:     cmp.Or(l.NotifyCmd, other.NotifyCmd),
	}
}

// OrDefaults makes every limit finite.
func (l Loop) OrDefaults() Loop {
	const hour = device.Duration(time.Hour)
	return l.Over(Loop{
		Evaluator: l.Generator.Identity(),
		MaxRounds: 1000, MaxTime: 72 * hour, MaxCost: 100, MaxStalls: 5,
		AgentTimeout: hour, VerifyTimeout: hour, Wait: device.Duration(time.Minute),
	})
}

// Check reports a setting that cannot work.
func (l Loop) Check() error {
	limits := []float64{float64(l.MaxRounds), float64(l.MaxTime), l.MaxCost, float64(l.MaxStalls), float64(l.AgentTimeout), float64(l.VerifyTimeout), float64(l.Wait)}
	if slices.ContainsFunc(limits, func(limit float64) bool { return !(limit >= 0) }) {
		return diag.Inputf("a limit is negative; each must be above zero")
	}
	return cmp.Or(l.Generator.Check(), l.Evaluator.Check())
}

func (l Loop) validate() error {
	if err := l.Check(); err != nil {
		return diag.Inputf("%s: loop: %w", ConfigFile, err)
	}
	return nil
}
