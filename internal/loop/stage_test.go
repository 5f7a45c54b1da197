package loop_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/device"
	"mig/device/screen"
	"mig/internal/agent"
	"mig/internal/files"
	"mig/internal/ledger"
	"mig/internal/loop"
	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/actor"
	"mig/internal/rig/author"
	"mig/internal/rig/phone"
	"mig/internal/workspace"
)

// TestMain gives the tests a home of their own, and a PATH with the stand-ins and git alone.
func TestMain(m *testing.M) {
	rig.Main()
	home, err := os.MkdirTemp("", "mig-loop-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	self, _ := os.Executable()
	for _, name := range append(rig.Tools(), "git", "sleep") {
		target := self
		if !slices.Contains(rig.Tools(), name) {
			target, _ = proc.Find(name)
		}
		if err := os.Symlink(target, filepath.Join(home, name)); err != nil {
			panic(err)
		}
	}
	for name, value := range map[string]string{
		"PATH": home, "HOME": home, "XDG_CACHE_HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_NOSYSTEM": "1", migrate.AgentVariable: "",
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		os.Setenv(name, value)
	}
	m.Run()
}

// A turn is one run of a scripted agent.
type turn struct {
	ctx               context.Context
	dir, prompt, unit string
}

func (u turn) write(t *testing.T, file, content string) {
	assert.NoError(t, files.Write(filepath.Join(u.dir, file), []byte(content)))
}

func (u turn) drafting() bool { return strings.Contains(u.prompt, "complete the contract") }

// A stage is a migration in git, with phones and with agents that play in this process.
type stage struct {
	*rig.Rig
	t                *testing.T
	root             string
	android, harmony *phone.Phone
	generator        func(turn)
	// evaluator may change a verdict that finds nothing wrong.
	evaluator func(turn, *migrate.ExamVerdict)
	// before may answer any command in place of the stage.
	before func(proc.Command) (*proc.Output, error)

	mu      sync.Mutex
	prompts map[agent.Role][]string
}

// newStage has the sample pair with so many more pages.
func newStage(t *testing.T, pages int, prepare ...func(*stage)) *stage {
	dir := t.TempDir()
	require.NoError(t, rig.Generate(dir, pages))
	s := &stage{Rig: rig.Start(t), t: t, root: filepath.Join(dir, "harmony"), prompts: map[agent.Role][]string{}}
	s.android, s.harmony = s.Add(phone.Spec{Platform: screen.Android}), s.Add(phone.Spec{Platform: screen.Harmony})
	s.generator, s.evaluator = s.faithful, func(turn, *migrate.ExamVerdict) {}
	s.write("mig.json", author.QuickConfig)
	for _, step := range prepare {
		step(s)
	}
	s.git("init", "--quiet", "--initial-branch", "main")
	s.commit()
	return s
}

// contracted is a stage on which the page about has its contract and baseline, and is still a placeholder.
func contracted(t *testing.T) *stage {
	s := newStage(t, 0)
	answer, err := s.run(loop.Request{Task: "about", Settings: workspace.Loop{MaxRounds: 1}})
	require.NoError(t, err)
	require.False(t, answer.OK)
	require.Equal(t, ledger.Migrating, s.status("about"), answer.Result.Rounds)
	clear(s.prompts)
	return s
}

func (s *stage) faithful(u turn) {
	if u.drafting() {
		assert.NoError(s.t, actor.Contract(u.ctx, u.dir, u.unit))
	} else {
		u.write(s.t, actor.AboutFile, actor.AboutPage)
	}
}

// Run implements proc.Runner.
func (s *stage) Run(ctx context.Context, command proc.Command) (proc.Output, error) {
	if s.before != nil {
		if output, err := s.before(command); err != nil {
			return proc.Output{}, err
		} else if output != nil {
			return *output, nil
		}
	}
	role := roleOf(command)
	if role == "" {
		return s.Rig.Run(ctx, command)
	}
	u := turn{context.WithoutCancel(ctx), command.Dir, string(command.Stdin), actor.Unit(string(command.Stdin))}
	s.mu.Lock()
	if s.prompts != nil {
		s.prompts[role] = append(s.prompts[role], u.prompt)
	}
	s.mu.Unlock()
	if role == agent.Generator {
		s.generator(u)
		return proc.Output{Stdout: []byte("All done, and every test passes.")}, nil
	}
	verdict, err := actor.Verdict(u.ctx, u.dir, u.prompt)
	s.evaluator(u, &verdict)
	return proc.Output{Stdout: files.EncodeJSON(verdict)}, err
}

func roleOf(command proc.Command) agent.Role {
	for _, entry := range command.Env {
		if role, ok := strings.CutPrefix(entry, migrate.AgentVariable+"="); ok {
			return agent.Role(role)
		}
	}
	return ""
}

func (s *stage) env() migrate.Env { return migrate.Env{Dir: s.root, Runner: s} }

func (s *stage) run(req loop.Request) (migrate.Answer[loop.Result], error) {
	req.Settings.Generator.Cmd, req.Settings.Wait = "scripted", device.Duration(time.Millisecond)
	return loop.Run(s.t.Context(), s.env(), req)
}

// about runs the loop on that page, and returns its last round.
func (s *stage) about() (loop.Round, bool) {
	answer, err := s.run(loop.Request{Task: "about"})
	require.NoError(s.t, err)
	assert.Empty(s.t, s.git("status", "--porcelain"))
	return answer.Result.Rounds[len(answer.Result.Rounds)-1], answer.OK
}

func (s *stage) status(unit string) ledger.Status {
	answer, err := migrate.Status(s.t.Context(), s.env(), migrate.StatusRequest{Unit: unit})
	require.NoError(s.t, err)
	return answer.Result.Units[0].Status
}

func (s *stage) git(args ...string) string {
	output, err := proc.System{}.Run(s.t.Context(), proc.Command{Path: "git", Args: args, Dir: s.root})
	require.NoError(s.t, err)
	require.Zero(s.t, output.Exit, output.Text())
	return strings.TrimSpace(string(output.Stdout))
}

func (s *stage) commit() {
	s.git("add", "--all")
	s.git("commit", "--quiet", "--message", "A person's commit")
}

func (s *stage) path(file string) string { return filepath.Join(s.root, file) }

func (s *stage) write(file, content string) { turn{dir: s.root}.write(s.t, file, content) }

func (s *stage) read(file string) string {
	text, err := files.ReadText(s.path(file))
	require.NoError(s.t, err)
	return string(text)
}

func (s *stage) replace(file, old, replacement string) {
	assert.NoError(s.t, rig.Replace(s.path(file), old, replacement))
}
