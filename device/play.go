package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/proc"
)

// PlayOptions are what a scenario needs from outside its own text.
type PlayOptions struct {
	Flows map[string]Scenario
	// Arguments go with every launch, such as the fixture server's address.
	Arguments map[string]string
	// Activity, when set, gives the class of a page's exported activity, or "". An
	// Android app with no debug launcher has no other way to honour `page`.
	Activity func(page string) (class string)
	// Dir is where setup and teardown commands run, and where paths in findings start.
	Dir string
	// Project is the app's source folder, in which the file of a crash is looked for.
	Project string
	// Getenv reads secrets; os.Getenv when nil.
	Getenv func(name string) string
}

// An Outcome is what playing a scenario showed.
type Outcome struct {
	// Captures has one screen, or several of a long page. It is empty when a
	// finding is an error, and for a state that is not compared.
	Captures []*screen.Capture
	Findings []diag.Finding
	// Compared is set when the state was reached and its captures are to be compared.
	Compared bool
	// Failure is the screen on which the scenario failed, if one could be had. It is never evidence.
	Failure *screen.Capture
}

// A player is one playing of one scenario.
type player struct {
	*Phone
	app     App
	options PlayOptions
	masks   []screen.Mask
	secrets secrets
	proof   []Condition
	notes   []diag.Finding

	seen     *look  // the last look, unless something was done since
	window   Status // as of the last still screen
	touched  image.Point
	launched bool
	// unproven is the last action, for as long as the proof has held on every
	// screen from the one before it on. Such a proof cannot tell that it worked.
	unproven *Step
}

// Play installs the app if need be, plays the scenario, proves that it arrived
// and captures the state. Findings blame the app or the scenario; an error, the environment.
func (p *Phone) Play(ctx context.Context, app App, scenario Scenario, options PlayOptions) (Outcome, error) {
	if reasons := scenario.Check(options.Flows); len(reasons) > 0 || scenario.State == "" {
		return Outcome{}, diag.Inputf("scenario %q proves nothing: %s", scenario.State+scenario.Flow, cmp.Or(strings.Join(reasons, "; "), "it is a flow"))
	}
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	pl := &player{Phone: p, app: app, options: options, masks: scenario.Masks, secrets: secretsOf(scenario, options.Flows, options.Getenv)}
	outcome, err := pl.play(ctx, scenario)
	outcome.Findings = append(outcome.Findings, pl.notes...)
	for i := range outcome.Findings {
		finding := &outcome.Findings[i]
		finding.State = scenario.State
		finding.Message, finding.Subject = pl.secrets.hide(finding.Message), pl.secrets.hide(finding.Subject)
	}
	return outcome, pl.secrets.hideIn(err)
}

func (pl *player) play(ctx context.Context, scenario Scenario) (outcome Outcome, err error) {
	moves, err := scenario.moves(pl.Info().Platform, pl.options.Flows)
	if err != nil {
		return Outcome{}, err
	}
	if err := pl.secrets.require(moves); err != nil {
		return Outcome{}, err
	}
	for _, c := range proofOf(moves) {
		pl.proof = append(pl.proof, pl.reveal(c))
	}
	if outcome.Findings, err = pl.Install(ctx, pl.app); err != nil || outcome.Findings != nil {
		return outcome, err
	}

	kept := len(pl.journal.Undo)
	defer func() {
		if cleanup := errors.Join(pl.restore(ctx, kept), pl.scripts(context.WithoutCancel(ctx), "teardown", scenario.State, scenario.Teardown)); cleanup != nil {
			outcome.Captures, outcome.Compared, err = nil, false, errors.Join(err, cleanup)
		}
	}()
	if err := pl.prepare(ctx, scenario, moves); err != nil {
		return Outcome{}, err
	}

	var captures []*screen.Capture
	if err = pl.run(ctx, moves[:len(moves)-len(pl.proof)]); err == nil {
		captures, err = pl.finish(ctx, scenario.Capture)
	}
	if outcome.Findings, err = findingsOf(pl.diagnose(ctx, err)); err != nil {
		return Outcome{}, err
	}
	if outcome.Findings != nil {
		outcome.Failure = pl.glimpse(ctx)
		return outcome, nil
	}
	return Outcome{Captures: captures, Compared: len(captures) > 0}, nil
}

func (pl *player) prepare(ctx context.Context, scenario Scenario, moves []move) error {
	if err := pl.scripts(ctx, "setup", scenario.State, scenario.Setup); err != nil {
		return err
	}
	// A keyboard that is switched while a field has the focus drops the first text.
	if pl.typesUnicode(moves) {
		if err := pl.meet(ctx, Need{Unicode: true}); err != nil {
			return err
		}
	}
	return pl.do(ctx, ForgetCrashes{})
}

func (pl *player) typesUnicode(moves []move) bool {
	return slices.ContainsFunc(moves, func(m move) bool { return !IsASCII(pl.secrets.reveal(m.InputText)) || pl.typesUnicode(m.body) })
}

// IsASCII reports whether any keyboard can type the text.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func (pl *player) scripts(ctx context.Context, kind, state string, lines []string) error {
	runner := cmp.Or[proc.Runner](pl.Phone.options.Runner, proc.System{})
	for _, line := range lines {
		command := proc.Shell(line)
		command.Dir, command.Timeout = pl.options.Dir, time.Duration(pl.waits.Script)
		command.Env = []string{"MIG_PLATFORM=" + string(pl.Info().Platform), "MIG_DEVICE=" + pl.Info().Serial, "MIG_STATE=" + state}
		output, err := runner.Run(ctx, command)
		if err != nil {
			return fmt.Errorf("the %s command `%s`: %w", kind, line, err)
		}
		if output.Exit != 0 {
			return diag.Environmentf("the %s command `%s` exited with %d (%s); make it work in %s", kind, line, output.Exit, excerpt(pl.secrets.hide(output.Text())), pl.options.Dir)
		}
	}
	return nil
}

func (pl *player) reveal(c Condition) Condition { return c.with(pl.secrets.reveal) }
