package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"mig/internal/agent"
	"mig/internal/files"
	"mig/internal/fixture"
	"mig/internal/proc"
	"mig/internal/workspace"
)

const (
	logsDir  = workspace.LogsDir + "/loop"
	logStamp = "20060102-150405.000-"
)

// logs are those of one round, in the person's own tree.
type logs struct {
	*loop
	dir string
}

func (l logs) write(attempt int, name, text string) error {
	return l.w.WriteScratch(files.Edit{Path: fmt.Sprintf("%s/%s/%d-%s", logsDir, l.dir, attempt, name), Content: []byte(l.scrub(text))})
}

func (l logs) reply(attempt int, role agent.Role, reply agent.Reply, took time.Duration) error {
	if err := cmp.Or(l.write(attempt, string(role)+"-answer.md", reply.Text), l.write(attempt, string(role)+".log", reply.Transcript)); err != nil {
		return err
	}
	line, _ := json.Marshal(struct {
		Round   string       `json:"round"`
		Role    agent.Role   `json:"role"`
		Ending  agent.Ending `json:"ending"`
		Seconds float64      `json:"seconds"`
		Cost    float64      `json:"cost_usd"`
	}{l.dir, role, reply.Ending, took.Round(time.Millisecond).Seconds(), reply.Cost})
	costs, err := os.OpenFile(l.w.Path(logsDir+"/costs.jsonl"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = costs.Write(append(line, '\n'))
	return cmp.Or(err, costs.Close())
}

// secretsIn takes a variable for a secret by its name. Any of mig's own may be typed into an app.
func secretsIn(environment []string) (secrets []string) {
	const shortest = 6 // anything shorter is likelier a switch, and is all over a log
	named := regexp.MustCompile(`(?i)KEY|TOKEN|SECRET|PASS|CREDENTIAL|WEBHOOK|^MIG_`)
	for _, entry := range environment {
		if name, value, _ := strings.Cut(entry, "="); len(value) >= shortest && named.MatchString(name) {
			quoted, _ := json.Marshal(value)
			secrets = append(secrets, value, strings.Trim(string(quoted), `"`))
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}

var keyShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:sk-[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AKIA[A-Z0-9]{16}|Bearer [\w.~+/=-]{16,})`)
})

// hideSecrets removes what is surely a secret, and leaves quoted code alone.
func (l *loop) hideSecrets(text string) string {
	for _, secret := range l.secrets {
		text = strings.ReplaceAll(text, secret, "SCRUBBED")
	}
	return keyShape().ReplaceAllString(text, "SCRUBBED")
}

// scrub also removes what only its name makes one. A transcript holds files as JSON strings.
func (l *loop) scrub(text string) string {
	return fixture.ScrubText(strings.ReplaceAll(l.hideSecrets(text), `\"`, `"`), nil)
}

// tail keeps the end of a command's output, where its verdict is.
func tail(text string) string {
	const most = 6000
	if text = strings.TrimSpace(text); len(text) > most {
		return "…" + strings.ToValidUTF8(text[len(text)-most:], "")
	}
	return text
}

// notify tells a person. The message is never part of the command line.
func (l *loop) notify(ctx context.Context, event, message string) {
	if l.Settings.NotifyCmd == "" {
		return
	}
	message = l.scrub(message)
	command := proc.Shell(l.Settings.NotifyCmd)
	command.Dir, command.Stdin, command.Env = l.w.Root, []byte(message+"\n"), []string{"MIG_EVENT=" + event, "MIG_MESSAGE=" + strings.ReplaceAll(message, "\x00", "")}
	if output, err := l.env.Runner.Run(context.WithoutCancel(ctx), command); err != nil {
		l.say("notify_cmd failed: %v", err)
	} else if output.Exit != 0 {
		l.say("notify_cmd exited %d: %s", output.Exit, tail(output.Text()))
	}
}
