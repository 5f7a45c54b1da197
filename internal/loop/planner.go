package loop

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"mig/internal/agent"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/migrate"
	"mig/internal/plan"
	"mig/internal/workspace"
)

// A Planned is a task list that a planner wrote.
type Planned struct {
	File string         `json:"file"`
	Plan *plan.TaskList `json:"plan"`
	Cost float64        `json:"cost_usd"`
}

// Plan has a read-only agent turn a request into a task list, and saves that as
// req.Plan or among the project's plans. It is for a person to read and commit.
func Plan(ctx context.Context, env migrate.Env, req Request, request string) (answer migrate.Answer[Planned], err error) {
	if strings.TrimSpace(request) == "" {
		return answer, diag.Inputf("the request is empty")
	}
	l, err := open(ctx, env, req)
	if err != nil {
		return answer, err
	}
	if err := l.readSettings(); err != nil {
		return answer, err
	}
	if _, err := os.Lstat(l.w.Path(l.Plan)); l.Plan != "" && err == nil {
		return answer, diag.Inputf("%s exists; name another file", req.Plan)
	}
	if err := checkAgent(l.Settings.Generator); err != nil {
		return answer, err
	}
	unlock, err := l.state.lock()
	if err != nil {
		return answer, err
	}
	defer unlock()
	if err := l.state.update(func(s *saved) { s.Live = Live{Started: time.Now()} }); err != nil {
		return answer, err
	}

	list, refused, err := l.askPlanner(ctx, request)
	if err != nil || list == nil {
		answer.Findings = []diag.Finding{{Rule: "no-plan", Severity: diag.Error, Message: "the planner gave no valid plan: " + l.scrub(refused)}}
		return answer, err
	}
	path := l.w.Path(cmp.Or(l.Plan, workspace.PlansDir+"/"+list.Slug+".json"))
	if _, err := os.Lstat(path); err == nil {
		return answer, diag.Inputf("%s exists; the new plan is in %s, and --plan names another file", l.w.Rel(path), logsDir)
	}
	return migrate.Answer[Planned]{OK: true, Result: &Planned{l.w.Rel(path), list, l.state.read().Live.Cost}}, files.Write(path, files.EncodeJSON(list))
}

func (l *loop) askPlanner(ctx context.Context, request string) (list *plan.TaskList, why string, err error) {
	log, schema := logs{l, time.Now().Format(logStamp) + "plan"}, migrate.SchemaOf[plan.TaskList]()
	var refused []string
	for attempt := 1; attempt <= attempts; attempt++ {
		req := l.request(agent.Planner, plannerPrompt(request, schema, refused), l.w)
		req.Schema = schema
		reply, err := l.converse(ctx, l.main, req, log, attempt)
		if refused = []string{reply.Text}; err != nil {
			return nil, err.Error(), err
		} else if reply.Ending != agent.Finished {
			continue
		}
		if list, err = plan.ParseTasks("the answer", migrate.JSONIn(reply.Text)); err != nil {
			refused = []string{err.Error()}
			continue
		}
		list.Version = plan.TaskListVersion
		for i := range list.Tasks {
			list.Tasks[i].Status = plan.TaskPending
		}
		return list, "", nil
	}
	return nil, summary(refused), nil
}
