package ledger

import (
	"cmp"
	"fmt"
	"slices"

	"mig/contracts"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/evidence"
)

// A Status is how far a unit is proven.
type Status string

// The statuses. A unit has the first that applies.
const (
	Todo        Status = "todo"
	Contracting Status = "contracting"
	Migrating   Status = "migrating"
	Failed      Status = "failed"
	Unverified  Status = "unverified"
	Reviewing   Status = "reviewing"
	Conditional Status = "conditional"
	Passed      Status = "passed"
)

// Statuses lists them in their order.
func Statuses() []Status {
	return []Status{Todo, Contracting, Migrating, Failed, Unverified, Reviewing, Conditional, Passed}
}

// In gives the status in the language "en" or "zh".
func (s Status) In(lang string) string {
	chinese := []string{"未开始", "契约中", "迁移中", "不通过", "未验证", "待审查", "有条件通过", "通过"}
	return contracts.Phrase{En: string(s), Zh: chinese[slices.Index(Statuses(), s)]}.In(lang)
}

// Done reports whether nothing is left for an agent to do.
func (s Status) Done() bool { return s == Conditional || s == Passed }

// A Step is the kind of work that a unit needs next.
type Step string

// The steps.
const (
	WriteContract Step = "contract"
	Implement     Step = "implement"
	Repair        Step = "repair"
	TakeBaseline  Step = "baseline"
	Verify        Step = "verify"
	Review        Step = "review"
	Accept        Step = "accept" // a person's
)

// A Verdict is a unit's status, why it is so, and what to do about it.
type Verdict struct {
	ID      string         `json:"id"`
	Kind    contracts.Kind `json:"kind"`
	Status  Status         `json:"status"`
	Reasons []string       `json:"reasons"`
	Step    Step           `json:"step,omitempty"`
	Next    string         `json:"next,omitempty"` // a command
	// WaitingOn lists the unported units that keep this one from being proven.
	WaitingOn []string `json:"waiting_on,omitempty"`
	// Outage is the fault of a device or SDK that its next step last met.
	Outage string `json:"outage,omitempty"`
	// Skipped is why someone set it aside.
	Skipped     string            `json:"skipped,omitempty"`
	Differences []Difference      `json:"differences,omitempty"`
	Reviewer    evidence.Reviewer `json:"reviewer,omitempty"`
	// Proven reports that all holds which a verification can show; only the review may be left.
	Proven bool `json:"proven"`
	// Failures are the errors of its fresh records that nothing excuses.
	Failures []diag.Finding `json:"-"`
}

const mostReasons = 5

func (l *Ledger) judge(u *Unit) {
	u.Differences, u.Reasons = l.differencesOf(u), []string{}
	for _, applies := range []func(*Unit) bool{l.todo, l.contracting, l.migrating, l.failed, l.unverified, l.reviewing, l.conditional} {
		if applies(u) {
			break
		}
	}
	if u.Status = cmp.Or(u.Status, Passed); !u.Status.Done() {
		u.Skipped = l.Skipped[u.ID]
	}
}

func (u *Unit) settle(status Status, step Step, reasons ...string) bool {
	if len(reasons) > mostReasons {
		reasons = append(reasons[:mostReasons:mostReasons], fmt.Sprintf("and %d more", len(reasons)-mostReasons))
	}
	u.Status, u.Step, u.Reasons = status, step, reasons
	switch step {
	case WriteContract, Review:
		u.Next = fmt.Sprintf("mig %s %s", step, u.ID)
	case TakeBaseline:
		u.Next = fmt.Sprintf("mig baseline %s %s", u.Kind, u.ID)
	case Implement, Repair, Verify:
		u.Next = fmt.Sprintf("mig verify %s %s", u.Kind, u.ID)
	case Accept:
		u.Next = "mig difference accept --unit " + u.ID
	}
	return true
}

func (l *Ledger) todo(u *Unit) bool {
	switch {
	case u.Contract == nil:
		return u.settle(Todo, WriteContract, "it has no contract")
	case u.Contract.Untouched:
		return u.settle(Todo, WriteContract, u.Contract.Path+" is an untouched draft")
	}
	return false
}

func (l *Ledger) contracting(u *Unit) bool {
	return len(u.Problems) > 0 && u.settle(Contracting, WriteContract, describe(u.Problems)...)
}

func (l *Ledger) migrating(u *Unit) bool {
	if !u.Ported() {
		return u.settle(Migrating, Implement, u.unported)
	}
	if l.runs(u) {
		return false
	}
	reason := "no page or ability runs " + contracts.Abridge(u.HarmonyFiles, 3)
	if u.waitOn(l.usersOf(u)...); len(u.WaitingOn) > 0 {
		return u.settle(Migrating, Implement, u.waiting(), reason)
	}
	return u.settle(Migrating, Implement, reason+"; use it where Android does, or add the file that starts it under `harmony` in the contract")
}

// waitOn notes those of the units that are not ported.
func (u *Unit) waitOn(others ...*Unit) {
	for _, other := range others {
		if other != nil && !other.Ported() && !slices.Contains(u.WaitingOn, other.ID) {
			u.WaitingOn = append(u.WaitingOn, other.ID)
		}
	}
}

func (u *Unit) waiting() string {
	return "waiting on " + contracts.Abridge(u.WaitingOn, mostReasons)
}

func (l *Ledger) failed(u *Unit) bool {
	for _, stored := range []evidence.Stored{u.Evidence.Verification, u.Evidence.Review} {
		if stored.Record != nil && len(l.Stale(u, stored.Record)) == 0 {
			u.Failures = append(u.Failures, u.Unexcused(stored.Findings)...)
		}
	}
	u.Proven = l.Lacks(u, evidence.Baseline) == "" && l.unproven(u) == "" && len(u.Unexcused(u.Evidence.Verification.Findings)) == 0
	return len(u.Failures) > 0 && u.settle(Failed, Repair, describe(u.Failures)...)
}

// Unexcused returns the errors that no difference excuses and no other unit explains.
func (u *Unit) Unexcused(findings []evidence.Finding) (errors []diag.Finding) {
	for _, f := range findings {
		if f.Severity == diag.Error && f.WaitingOn == "" && u.ExcuseFor(f) == "" {
			errors = append(errors, f.Finding)
		}
	}
	return errors
}

func (l *Ledger) unverified(u *Unit) bool {
	if u.Proven {
		return false
	}
	u.waitOn(u.stage...)
	if l.Lacks(u, evidence.Verification) == "" {
		for _, id := range u.suspended() {
			u.waitOn(l.byID[id])
		}
	}
	step, platform, reason := TakeBaseline, screen.Android, l.Lacks(u, evidence.Baseline)
	if reason == "" {
		step, platform, reason = Verify, screen.Harmony, l.unproven(u)
	}
	if len(u.WaitingOn) > 0 {
		reason = u.waiting()
	}
	if u.Outage = cmp.Or(l.Outages[platform], l.UnitOutages[u.ID]); u.Outage != "" {
		return u.settle(Unverified, step, reason, u.Outage)
	}
	return u.settle(Unverified, step, reason)
}

// Lacks says why the unit has no fresh record of a kind, or "" when it has one.
func (l *Ledger) Lacks(u *Unit, kind evidence.Kind) string {
	stored := u.Evidence.Of(kind)
	switch {
	case stored.Fault != "":
		return fmt.Sprintf("%s %s", evidence.RecordPath(u.ID, kind), stored.Fault)
	case stored.Record == nil:
		return fmt.Sprintf("it has no %s", kind)
	}
	if changes := l.Stale(u, stored.Record); len(changes) > 0 {
		return fmt.Sprintf("%s is stale: %s", kind, contracts.Abridge(changes, 3))
	}
	return ""
}

// Of returns the record of a kind.
func (e Evidence) Of(kind evidence.Kind) evidence.Stored {
	switch kind {
	case evidence.Baseline:
		return e.Baseline
	case evidence.Verification:
		return e.Verification
	default:
		return e.Review
	}
}

// unproven says why a verification with no failure still proves nothing, or "".
func (l *Ledger) unproven(u *Unit) string {
	if reason := l.Lacks(u, evidence.Verification); reason != "" {
		return reason
	}
	if others := u.suspended(); len(others) > 0 {
		return "it was verified before " + others[0] + " was ported"
	}
	record := u.Evidence.Verification.Record
	played := record.Complete && slices.Equal(record.Tests, u.Contract.Tests()) &&
		!slices.ContainsFunc(u.Scenarios, func(s Scenario) bool { return record.State(s.State) == nil })
	if !played {
		return "the verification stopped before it had played everything"
	}
	return ""
}

// suspended names the units that the verification's errors were put down to.
func (u *Unit) suspended() (ids []string) {
	for _, f := range u.Evidence.Verification.Findings {
		if f.WaitingOn != "" && u.ExcuseFor(f) == "" {
			ids = append(ids, f.WaitingOn)
		}
	}
	return ids
}

// OnceHeld reports whether a verification of the unit has found no fault, though later ones may have.
func (u *Unit) OnceHeld() bool {
	stored := u.Evidence.Verification
	return stored.Fault != "" || stored.Record != nil && (stored.Regressed || stored.Complete && len(u.Unexcused(stored.Findings)) == 0)
}

func (l *Ledger) reviewing(u *Unit) bool {
	if reason := l.Lacks(u, evidence.Review); reason != "" {
		return u.settle(Reviewing, Review, reason)
	}
	u.Reviewer = u.Evidence.Review.Reviewer
	return false
}

func (l *Ledger) conditional(u *Unit) bool {
	var (
		reasons []string
		step    Step
	)
	for _, d := range u.Differences {
		switch {
		case d.AcceptedBy == "":
			reasons, step = append(reasons, fmt.Sprintf("difference %s, not accepted: %s", d.ID, d.Title)), Accept
		case d.Counts():
			reasons = append(reasons, fmt.Sprintf("difference %s, accepted by %s: %s", d.ID, d.AcceptedBy, d.Title))
		}
	}
	return len(reasons) > 0 && u.settle(Conditional, step, reasons...)
}

func describe(findings []diag.Finding) (reasons []string) {
	for _, f := range findings {
		place := ""
		if f.Line > 0 {
			place = fmt.Sprintf("%s:%d: ", f.File, f.Line)
		} else if f.State != "" {
			place = "state " + f.State + ": "
		}
		reasons = append(reasons, place+f.Message)
	}
	return reasons
}
