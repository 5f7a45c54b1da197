package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
)

// Places in a user's repository, relative to its root.
const (
	ConfigFile     = "mig.json"
	MigrationDir   = "docs/migration"
	PagesDir       = MigrationDir + "/pages"
	FeaturesDir    = MigrationDir + "/features"
	FlowsFile      = MigrationDir + "/flows.md"
	DifferencesDir = MigrationDir + "/differences"
	PlansDir       = MigrationDir + "/plans"
	EvidenceDir    = MigrationDir + "/evidence"
	FixturesDir    = MigrationDir + "/fixtures" // a recording for each state, as UNIT/STATE.json
	ProgressFile   = MigrationDir + "/progress.md"
	StatusView     = MigrationDir + "/migration-status.md"
	DifferenceView = MigrationDir + "/difference-log.md"
	ReportView     = MigrationDir + "/migration-report.md"
	HTMLReport     = ScratchDir + "/report.html"
	ScratchDir     = ".mig"
	LogsDir        = ScratchDir + "/logs"
)

// ErrNotFound is in the chain of the error for a folder that has no mig.json in or above it.
var ErrNotFound = errors.New("no " + ConfigFile)

// A Workspace is a repository with its configuration.
type Workspace struct {
	Root   string // absolute
	Config Config
}

// Open finds the nearest mig.json in or above the absolute folder dir.
func Open(dir string) (*Workspace, error) {
	root, ok := FindRoot(dir)
	if !ok {
		return nil, diag.Inputf("%w in or above %s; run mig init in the HarmonyOS repository", ErrNotFound, dir)
	}
	text, err := files.ReadText(filepath.Join(root, ConfigFile))
	if err != nil {
		return nil, err
	}
	config, err := ParseConfig(text)
	if err != nil {
		return nil, err
	}
	return &Workspace{root, config}, nil
}

// OpenOrDefault is Open for the verbs that need no init.
func OpenOrDefault(dir string) (*Workspace, error) {
	w, err := Open(dir)
	if errors.Is(err, ErrNotFound) {
		return &Workspace{dir, DefaultConfig()}, nil
	}
	return w, err
}

// FindRoot returns the nearest folder in or above dir that holds mig.json.
func FindRoot(dir string) (root string, ok bool) {
	for {
		if _, err := os.Stat(filepath.Join(dir, ConfigFile)); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// Path makes a path from mig.json or a contract absolute. Either slash separates,
// because one repository is shared between Windows and other systems.
func (w *Workspace) Path(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.Root, path)
}

// Rel gives an absolute path in the form that mig prints.
func (w *Workspace) Rel(path string) string {
	if relative, err := filepath.Rel(w.Root, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// AndroidRoot is the Android project's folder, or "" outside a migration.
func (w *Workspace) AndroidRoot() string {
	if w.Config.Android == "" {
		return ""
	}
	return w.Path(w.Config.Android)
}
