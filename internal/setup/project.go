package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/workspace"
)

// A Profile is the kind of project that is set up.
type Profile string

// The profiles.
const (
	Migration Profile = "migration"
	Android   Profile = "android"
	Harmony   Profile = "harmony"
	Other     Profile = "other"
)

// A Project is a repository, and the choices that its set-up follows.
type Project struct {
	Root      string
	Git       *Repository // nil outside one
	Profile   Profile
	Android   string // as mig.json has it
	Lang      workspace.Language
	VerifyCmd string
	Hosts     []Host
}

// Resolve fills in what a person did not choose, from an earlier set-up or else
// from the project's files. Android is an absolute path if it was chosen.
func Resolve(chosen Project) (Project, error) {
	p := chosen
	if p.Lang != "" && p.Lang != workspace.English && p.Lang != workspace.Chinese {
		return p, diag.Inputf("--lang takes en or zh, not %q", p.Lang)
	}
	w, err := p.workspace()
	if err != nil {
		return p, err
	}
	if chosen.Android != "" {
		if err := p.checkAndroid(); err != nil {
			return p, err
		}
		p.Android = w.Rel(chosen.Android)
	}
	// An agent may run init, and must not get round the guard of mig.json that way.
	stored := w.Config
	switch {
	case chosen.Android != "" && stored.Android != "" && resolved(chosen.Android) != resolved(w.AndroidRoot()):
		return p, diag.Inputf(`%s has "android": %q, and init replaces no setting; edit it there`, workspace.ConfigFile, stored.Android)
	case chosen.VerifyCmd != "" && stored.VerifyCmd != "" && chosen.VerifyCmd != stored.VerifyCmd:
		return p, diag.Inputf(`%s has "verify_cmd": %q, and init replaces no setting; edit it there`, workspace.ConfigFile, stored.VerifyCmd)
	}
	p.Android, p.Lang = cmp.Or(stored.Android, p.Android), cmp.Or(p.Lang, stored.Lang)

	switch {
	case p.Profile != "" && p.Profile != Android && p.Profile != Harmony:
		return p, diag.Inputf("--profile takes android or harmony, not %q", p.Profile)
	case p.Profile != "" && p.Android != "":
		return p, diag.Inputf("--profile is for a repository with no migration, and this one has the Android project %s", p.Android)
	case p.Profile == "":
		p.Profile = ProfileOf(p.Root, p.Android)
	}
	// Moving on to a migration is the one change that outdates the command which init proposed.
	if p.VerifyCmd = cmp.Or(stored.VerifyCmd, p.VerifyCmd); p.VerifyCmd == "" || p.VerifyCmd == harmonyVerifyCmd && p.Android != stored.Android {
		p.VerifyCmd = p.proposeVerifyCmd()
	}
	if len(p.Hosts) == 0 {
		p.Hosts = WiredHosts(p.Root)
	}
	if len(p.Hosts) == 0 {
		p.Hosts = Hosts()
	}
	return p, nil
}

// workspace reads the project's own mig.json, and never one in a folder above.
func (p Project) workspace() (*workspace.Workspace, error) {
	w := &workspace.Workspace{Root: p.Root, Config: workspace.DefaultConfig()}
	if info, err := os.Stat(p.Root); err != nil || !info.IsDir() {
		return nil, diag.Inputf("%s is not a folder", p.Root)
	}
	text, err := files.ReadText(w.Path(workspace.ConfigFile))
	if errors.Is(err, fs.ErrNotExist) {
		return w, nil
	}
	if err == nil {
		w.Config, err = workspace.ParseConfig(text)
	}
	return w, err
}

func (p Project) targets() []target {
	targets := append([]target{{path: workspace.ConfigFile, part: configKeys{p}}}, p.documents()...)
	for _, host := range p.Hosts {
		if host == Claude {
			targets = append(targets, target{path: claudeFile, part: claudeImport{block{name: "import", body: "@" + agentsFile}}})
		}
		targets = append(targets, target{path: host.Settings(), part: hookSettings{host}}, target{path: host.Servers(), part: host.serverPart()})
		targets = slices.Concat(targets, p.skills(host.skillsDir()), p.roles(host, "."+string(host)+"/agents"))
	}
	if p.Git != nil {
		targets = append(targets, p.Git.targets()...)
	}
	return append(targets, p.workflow())
}

// everyTarget covers each profile and host, whichever were once chosen.
func (p Project) everyTarget() []target {
	p.Hosts = Hosts()
	targets := p.targets()
	for _, p.Profile = range []Profile{Migration, Android, Harmony} {
		targets = append(targets, p.targets()...)
	}
	return targets
}

// WiredHosts lists the hosts whose hook settings in a project call mig.
func WiredHosts(root string) []Host {
	return slices.DeleteFunc(Hosts(), func(h Host) bool {
		text, _ := files.ReadText(filepath.Join(root, h.Settings()))
		return !callsMigSomewhere(h, text)
	})
}
