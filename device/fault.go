package device

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mig/device/screen"
	"mig/internal/diag"
)

// Marks in the chain of an environment error.
var (
	// ErrTransient marks a call that did nothing and may well work in a moment.
	ErrTransient = errors.New("transient")
	// ErrGone marks a lost connection. The call may or may not have had its effect.
	ErrGone = errors.New("the device is gone")
	// ErrBusy marks a device that another run of mig holds.
	ErrBusy = errors.New("the device is busy")
)

type marked struct {
	error
	mark error
}

func (m marked) Unwrap() []error { return []error{m.error, m.mark} }

// Transient marks an error with ErrTransient.
func Transient(err error) error { return marked{err, ErrTransient} }

// A Fault is a failure that the app's code caused. It travels as an error, and
// leaves this package as a finding.
type Fault struct{ diag.Finding }

func (f *Fault) Error() string { return f.Message }

func faultf(rule, subject, fix, format string, args ...any) *Fault {
	return &Fault{diag.Finding{Rule: rule, Severity: diag.Error, Subject: subject, Message: fmt.Sprintf(format, args...), Fix: fix}}
}

// findingsOf tells the user's code from the environment.
func findingsOf(err error) ([]diag.Finding, error) {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return []diag.Finding{fault.Finding}, nil
	}
	return nil, err
}

// A Mark says whether a failure is worth another try.
type Mark int

// The marks.
const (
	Lasting Mark = iota
	Passing      // its error has ErrTransient
	Gone         // its error has ErrGone
)

// A Symptom is a known failure of a tool, by words of its output.
type Symptom struct {
	Words string // alternatives are separated by |; any output matches when empty
	Cause string
	Fix   string
	Rule  string // set when the app's code is at fault, and the failure is a finding
	Mark  Mark
}

// Explain turns the output of a call that did not succeed into its error. Output
// that no symptom knows is shown, and blames the environment and not the code.
func (i Info) Explain(what, output string, symptoms ...Symptom) error {
	for _, symptom := range symptoms {
		for words := range strings.SplitSeq(symptom.Words, "|") {
			if !strings.Contains(output, words) {
				continue
			}
			message := fmt.Sprintf("cannot %s: %s", what, symptom.Cause)
			err := diag.Environmentf("%s: %s (%s); %s", i, message, excerpt(output), symptom.Fix)
			if symptom.Rule != "" {
				err = faultf(symptom.Rule, "", symptom.Fix, "%s (%s)", message, excerpt(output))
			}
			switch symptom.Mark {
			case Passing:
				return Transient(err)
			case Gone:
				return marked{err, ErrGone}
			default:
				return err
			}
		}
	}
	return diag.Environmentf("%s: cannot %s: the answer was not understood (%s); run mig doctor --device-test", i, what, excerpt(output))
}

// excerpt shortens output by whole words: half of a secret would not be recognised as one.
func excerpt(output string) string {
	const limit = 500
	text := screen.FoldSpace(strings.ToValidUTF8(output, "?"))
	if len(text) > limit {
		text = text[:max(0, strings.LastIndexByte(text[:limit], ' '))] + " …"
	}
	if text == "" {
		return "it printed nothing"
	}
	return "it printed: " + text
}

const attempts = 3

// retry repeats a call that failed in a passing way. After a lost connection it
// repeats only a call that is harmless twice, which a tap is not. A call that
// timed out is never repeated.
func retry[T any](ctx context.Context, pause Duration, harmless bool, call func(context.Context) (T, error)) (T, error) {
	for attempt := 1; ; attempt++ {
		value, err := call(ctx)
		if passing := errors.Is(err, ErrTransient) || harmless && errors.Is(err, ErrGone); !passing || attempt == attempts {
			return value, err
		}
		if err := sleep(ctx, time.Duration(pause)*time.Duration(attempt*attempt)); err != nil {
			return value, err
		}
	}
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
	return ctx.Err()
}

// Until calls done until it says yes or fails, at least once, and reports whether it said yes.
func (w Waits) Until(ctx context.Context, limit Duration, done func() (bool, error)) (bool, error) {
	for deadline := time.Now().Add(time.Duration(limit)); ; {
		// The last look starts after the deadline, so that one slow call cannot use up the wait.
		last := time.Now().After(deadline)
		if ok, err := done(); ok || err != nil || last {
			return ok, err
		}
		if err := sleep(ctx, min(time.Duration(w.Poll), time.Until(deadline))); err != nil {
			return false, err
		}
	}
}
