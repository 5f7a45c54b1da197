package migrate

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/review"
)

// ReviewRequest asks for a review's brief or, with an answer, files the review.
type ReviewRequest struct {
	Unit   string            `json:"unit" jsonschema:"the unit's id"`
	Answer *ReviewAnswer     `json:"answer,omitempty" jsonschema:"the answer to the brief; leave out to get the brief"`
	By     evidence.Reviewer `json:"-"`
}

// A ReviewAnswer is one verdict for each item of a brief.
type ReviewAnswer struct {
	Brief string            `json:"brief" jsonschema:"the digest of the brief that this answers"`
	Items []evidence.Answer `json:"items" jsonschema:"one verdict for each item"`
}

// ReviewResult is the brief or, once an answer is filed, the outcome.
type ReviewResult struct {
	Unit ledger.Verdict `json:"unit"`
	// Outcome is pass, conditional or fail, as mig computed it from the answer.
	Outcome string       `json:"outcome,omitempty"`
	Brief   *ReviewBrief `json:"brief,omitempty"`
}

// A ReviewBrief is what a reviewer is asked.
type ReviewBrief struct {
	// Digest binds an answer to the code and the contract as they are now.
	Digest      string        `json:"digest"`
	Contract    string        `json:"contract"`
	AndroidRoot string        `json:"android_root"`
	Harmony     []string      `json:"harmony"`
	Items       []review.Item `json:"items"`
}

// Review gives the brief of a reverse review, or checks and files an answer.
func Review(ctx context.Context, env Env, req ReviewRequest) (Answer[ReviewResult], error) {
	p, err := Open(ctx, env)
	if err != nil {
		return Answer[ReviewResult]{}, err
	}
	unit, err := p.Unit(req.Unit)
	if err != nil {
		return Answer[ReviewResult]{}, err
	}
	if findings := notReady(unit); len(findings) > 0 {
		return answer(ReviewResult{Unit: unit.Verdict}, findings), nil
	}
	brief := &ReviewBrief{
		Digest: unit.Inputs[evidence.Review].Digest(), Contract: unit.Contract.Path, AndroidRoot: p.Workspace.Rel(p.Workspace.AndroidRoot()),
		Harmony: unit.HarmonyFiles, Items: review.Items(unit.Android, unit.Contract, unit.Waives),
	}
	if req.Answer == nil {
		return answer(ReviewResult{Unit: unit.Verdict, Brief: brief}, nil), nil
	}
	if err := p.admitReview(unit, brief, req); err != nil {
		return Answer[ReviewResult]{}, err
	}

	draft := evidence.NewDraft(unit.ID, evidence.Review, unit.Inputs[evidence.Review])
	draft.Reviewer, draft.Answers = req.reviewer(), req.Answer.Items
	draft.AddFindings(evidence.Reading, "", review.Findings(req.Answer.Items))
	if err := p.Store.Save(draft); err != nil {
		return Answer[ReviewResult]{}, err
	}
	if err := p.rejudge(ctx); err != nil {
		return Answer[ReviewResult]{}, err
	}
	unit, _ = p.Unit(unit.ID)
	findings := presented(unit, draft.Findings)
	result := ReviewResult{Unit: unit.Verdict, Outcome: "pass"}
	if diag.HasError(findings) {
		result.Outcome = "fail"
	} else if len(findings) > 0 {
		result.Outcome = "conditional"
	}
	return answer(result, findings), nil
}

func (r ReviewRequest) reviewer() evidence.Reviewer {
	if r.By == "" {
		return evidence.Implementer
	}
	return r.By
}

func (p *Project) admitReview(unit *ledger.Unit, brief *ReviewBrief, req ReviewRequest) error {
	by, earlier, role := req.reviewer(), unit.Evidence.Review, os.Getenv(AgentVariable)
	ranks := []evidence.Reviewer{evidence.Implementer, evidence.Evaluator, evidence.Person}
	switch {
	case !slices.Contains(ranks, by):
		return diag.Inputf("a review is by a person, an evaluator or the implementer, not by %q", by)
	case by == evidence.Person && insideAgent():
		return diag.Inputf("%s: a review by a person is filed from a person's own terminal, and this is an agent's", unit.ID)
	case by == evidence.Evaluator && role != "" && role != string(by):
		return diag.Inputf("%s: this agent was started as the %s, and cannot file a review as the evaluator", unit.ID, role)
	case p.Lacks(unit, evidence.Review) == "" && slices.Index(ranks, by) < slices.Index(ranks, earlier.Reviewer):
		return diag.Inputf("%s: the %s cannot replace the review that the %s gave of this same code", unit.ID, by, earlier.Reviewer)
	case req.Answer.Brief != brief.Digest:
		return diag.Inputf("%s: the answer is to another brief, or the code or contract changed since; run mig review %s again", unit.ID, unit.ID)
	}
	if faults := p.reviewJudge(unit, brief.Items).Invalid(req.Answer.Items); len(faults) > 0 {
		return diag.Inputf("%s: the answer is no review, and was not filed:\n  %s", unit.ID, strings.Join(faults, "\n  "))
	}
	return nil
}

func (p *Project) reviewJudge(unit *ledger.Unit, items []review.Item) review.Judge {
	android := slices.Concat(unit.AndroidSources, unit.Android.Files)
	for _, item := range items {
		android = append(android, item.File)
	}
	return review.Judge{
		Items:   items,
		Android: review.Side{Root: p.Workspace.AndroidRoot(), Files: android},
		Harmony: review.Side{Root: p.Workspace.Root, Files: unit.HarmonySources},
	}
}

// ParseReviewAnswer reads an answer as a person or an agent saved it.
func ParseReviewAnswer(name string, content []byte) (*ReviewAnswer, error) {
	answer := &ReviewAnswer{}
	return answer, files.DecodeJSON(name, files.Text(content), answer)
}

// Markdown gives the brief as a reviewer reads it, with the form of the answer.
func (b *ReviewBrief) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, `# Reverse review

Start from the Android source in %s, and look for each item in the port, from %s on.
The contract is %s; where it and Android disagree, Android is right.

Give each item one verdict: same, differs or missing. "Mostly" is differs. Cite FILE:LINE on
both sides, relative to each project's root, and say in the note what differs or is missing.

`, markdown.Code(b.AndroidRoot), markdown.Code(b.Harmony[0]), markdown.Code(b.Contract))
	var form []string
	for _, item := range b.Items {
		fmt.Fprintf(&out, "- %s at %s\n  %s\n", markdown.Code(item.ID), markdown.Code(fmt.Sprint(item.File, ":", item.Line)), markdown.Code(item.Question))
		blank, _ := json.Marshal(evidence.Answer{ID: item.ID})
		form = append(form, "  "+string(blank))
	}
	return out.String() + "\n" + markdown.Fenced("json", fmt.Sprintf("{\"brief\": %q, \"items\": [\n%s\n]}", b.Digest, strings.Join(form, ",\n")))
}

// AgentVariable is set in the environment of every agent that mig starts.
const AgentVariable = "MIG_AGENT"

// AgentMarks are the variables that agent hosts set for the commands they run.
func AgentMarks() []string {
	return []string{AgentVariable, "CLAUDECODE", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_THREAD_ID", "CURSOR_AGENT"}
}

// insideAgent looks for those marks.
// An agent can remove them: this closes a cheap shortcut, and no more.
func insideAgent() bool {
	return slices.ContainsFunc(AgentMarks(), func(name string) bool { return os.Getenv(name) != "" })
}
