// Package author stands in for the person or agent who completes the sample
// pair's contracts and answers their reviews. It is test code.
package author

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/review"
	"mig/internal/workspace"
)

const flows = "# Flows\n\n```yaml" + `
flow: to-home
steps:
  - tapOn: {id: et_user}
  - inputText: reader
  - tapOn: {id: et_password}
  - inputText: sesame-open
  - hideKeyboard
  - tapOn: {id: btn_login}
` + "```\n"

// QuickConfig is the sample's mig.json, with waits short enough for tests that must fail.
const QuickConfig = `{
  "version": 1,
  "android": "../android",
  "verify_cmd": "mig verify page",
  "devices": {"waits": {"element": "1s", "settle": "2s", "still": "1ms", "poll": "5ms"}}
}
`

func env(root string) migrate.Env { return migrate.Env{Dir: root, Runner: proc.System{}} }

// Complete drafts the contracts of the named units, or of all, and fills every blank.
func Complete(ctx context.Context, root string, units ...string) error {
	if err := files.Write(filepath.Join(root, workspace.FlowsFile), []byte(flows)); err != nil {
		return err
	}
	requests := []migrate.ContractRequest{{All: true}}
	if len(units) > 0 {
		requests = nil
	}
	for _, unit := range units {
		requests = append(requests, migrate.ContractRequest{Unit: unit})
	}
	for _, request := range requests {
		if _, err := migrate.Contract(ctx, env(root), request); err != nil {
			return err
		}
	}
	p, err := migrate.Open(ctx, env(root))
	if err != nil {
		return err
	}
	for _, unit := range p.Units {
		if unit.Contract != nil && (len(units) == 0 || slices.Contains(units, unit.ID)) {
			err = errors.Join(err, fill(p.Workspace.Path(unit.Contract.Path)))
		}
	}
	return err
}

func fill(contract string) error {
	text, err := files.ReadText(contract)
	if err != nil {
		return err
	}
	// A generated page has no way in but the debug launcher.
	if page := strings.TrimSuffix(filepath.Base(contract), ".md"); strings.HasPrefix(page, "sheet") {
		text = bytes.Replace(text, []byte("true}\n  - tapOn: TODO"), []byte("true, page: "+page+"}"), 1)
	}
	return files.Write(contract, bytes.ReplaceAll(text, []byte("TODO"), []byte("as the Android source has it.")))
}

// Answer finds every item of a unit's review the same, and cites lines that exist.
func Answer(ctx context.Context, root, unit string) (answer migrate.ReviewAnswer, err error) {
	asked, err := migrate.Review(ctx, env(root), migrate.ReviewRequest{Unit: unit})
	if err != nil {
		return answer, err
	}
	brief := asked.Result.Brief
	if brief == nil {
		return answer, fmt.Errorf("%s cannot be reviewed: %v", unit, asked.Findings)
	}
	port, err := files.ReadText(filepath.Join(root, brief.Harmony[0]))
	if err != nil {
		return answer, err
	}
	var code []int
	for i, line := range bytes.Split(port, []byte("\n")) {
		if len(bytes.TrimSpace(line)) > 0 {
			code = append(code, i+1)
		}
	}
	answer.Brief = brief.Digest
	for i, item := range brief.Items {
		answer.Items = append(answer.Items, evidence.Answer{
			ID: item.ID, Verdict: review.Same,
			Android: fmt.Sprint(item.File, ":", item.Line), Harmony: fmt.Sprint(brief.Harmony[0], ":", code[i%len(code)]),
		})
	}
	return answer, nil
}
