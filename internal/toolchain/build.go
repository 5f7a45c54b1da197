package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"mig/device"
	"mig/internal/diag"
	"mig/internal/proc"
)

// A Target is something to build.
type Target string

// The targets.
const (
	AndroidApp   Target = "android"
	HarmonyApp   Target = "harmony"
	HarmonyTests Target = "harmony-tests" // the entry module's ohosTest HAP
)

// A Builder builds the two apps of one repository. Its paths are absolute.
type Builder struct {
	Runner   proc.Runner
	Tools    Tools
	Settings Settings
	Root     string   // the HarmonyOS project, which holds mig.json
	Android  string   // the Android project
	Store    string   // the folder for copies of artifacts
	Logs     string   // the folder for logs
	Skip     []string // files and folders that change often and that no build reads
	Force    bool     // build although nothing changed
	Progress func(message string)
}

// A Build is the outcome of building. With an error among its findings it has no App.
type Build struct {
	App      device.App
	Reused   bool
	Log      string // absolute; empty when no tool ran
	Findings []diag.Finding
}

// A project is one build system's way to a target.
type project interface {
	summary() string
	sources() sources
	// lockFile is in the project's own tree, which several repositories may share.
	lockFile() string
	// prepare fetches dependencies, and may so change the sources.
	prepare(ctx context.Context, log *transcript) error
	steps() []step
	// outputs lists the files that a run of the steps leaves for artifact to find.
	outputs() []string
	artifact() (device.App, []diag.Finding, error)
}

// failure carries up the stack the findings that end a build.
type failure []diag.Finding

func (f failure) Error() string { return f[0].String() }

func failuref(rule, fix, format string, args ...any) failure {
	return failure{{Rule: rule, Severity: diag.Error, Message: fmt.Sprintf(format, args...), Fix: fix}}
}

// Build builds a target, or reuses the artifact that the same sources gave before.
// A fault in the user's code is a finding, and one in the environment is an error.
func (b Builder) Build(ctx context.Context, target Target) (Build, error) {
	build, err := b.build(ctx, target)
	if failed, ok := errors.AsType[failure](err); ok {
		build.Findings, err = failed, nil
	}
	build.Findings = b.shortlist(build.Findings, build.Log)
	return build, err
}

func (b Builder) build(ctx context.Context, target Target) (Build, error) {
	if err := b.Settings.Check(); err != nil {
		return Build{}, err
	}
	shelf := shelf(filepath.Join(b.Store, string(target)))
	if target == AndroidApp && b.Settings.APK != "" {
		return b.readyAPK(shelf)
	}
	project, err := b.project(target)
	if err != nil {
		return Build{}, err
	}
	unlock, err := b.lock(ctx, project.lockFile())
	if err != nil {
		return Build{}, err
	}
	defer unlock()

	key, err := keyOf(ctx, project)
	if err != nil {
		return Build{}, err
	}
	if build, ok := shelf.find(key); ok && !b.Force {
		return build, nil
	}
	b.Progress("building " + string(target))
	log, err := newTranscript(b, target)
	if err != nil {
		return Build{}, err
	}
	defer log.file.Close()
	build, err := run(ctx, project, log, shelf)
	build.Log = log.file.Name()
	return build, err
}

func (b Builder) project(target Target) (project, error) {
	if target == AndroidApp {
		return b.gradleProject()
	}
	return b.hvigorProject(target)
}

func run(ctx context.Context, project project, log *transcript, shelf shelf) (Build, error) {
	// What a forced build fails to repeat must not be reused after it.
	if err := shelf.forget(); err != nil {
		return Build{}, err
	}
	if err := project.prepare(ctx, log); err != nil {
		return Build{}, err
	}
	before, err := keyOf(ctx, project)
	if err != nil {
		return Build{}, err
	}
	// Times cannot tell an up-to-date artifact from a stale one. Both build systems
	// make a missing output again, so whatever is there afterwards is this build's.
	for _, output := range project.outputs() {
		if err := os.Remove(output); err != nil {
			return Build{}, fmt.Errorf("cannot remove the last build's output: %w", err)
		}
	}
	for _, step := range project.steps() {
		if err := log.run(ctx, step); err != nil {
			return Build{}, err
		}
	}
	app, warnings, err := project.artifact()
	if err != nil {
		return Build{}, err
	}
	key, err := keyOf(ctx, project)
	if err != nil {
		return Build{}, err
	}
	if key != before {
		key = "" // nobody knows which version of the sources the compiler saw
	}
	return shelf.put(key, app, warnings)
}

// lock waits for other runs of mig, whose builds would overwrite this one's outputs.
func (b Builder) lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	held, err := lock.TryLock()
	if err == nil && !held {
		b.Progress("waiting for another build of the same project")
		bounded, cancel := context.WithTimeout(ctx, b.Settings.timeout())
		defer cancel()
		_, err = lock.TryLockContext(bounded, 50*time.Millisecond)
	}
	if err != nil {
		return nil, diag.Environmentf("cannot lock %s: %w; wait for the mig that is building this project, or end it", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
