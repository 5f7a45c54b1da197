package migrate

import (
	"os"
	"path"
	"slices"

	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/files"
	"mig/internal/workspace"
	"mig/inventory"
	"mig/inventory/syntax"
)

// apkDigest names the ready APK. A missing one is the build's to report.
func apkDigest(w *workspace.Workspace) string {
	if w.Config.Build.APK == "" {
		return ""
	}
	content, err := os.ReadFile(w.Path(w.Config.Build.APK))
	if err != nil {
		return evidence.Absent
	}
	return files.Digest(content)
}

// packagesDigest covers the versions that ohpm chose, and not the registry that a machine took them from.
func packagesDigest(w *workspace.Workspace, harmony *inventory.App) string {
	var chosen []byte
	for _, module := range slices.Concat([]inventory.Module{{Dir: "."}}, harmony.Modules) {
		text, err := files.ReadText(w.Path(path.Join(module.Dir, "oh-package-lock.json5")))
		if err != nil {
			continue
		}
		lock, _ := syntax.ParseJSON5(text) // ohpm refuses a damaged one
		if specifiers := lock.Get("specifiers"); specifiers != nil {
			chosen = append(chosen, specifiers.JSON()...)
		}
	}
	if chosen == nil {
		return evidence.Absent
	}
	return files.Digest(chosen)
}

// digestAddedFiles gives a source to each file of an added unit that the scan did not read.
func digestAddedFiles(w *workspace.Workspace, android *inventory.App) error {
	for _, unit := range w.Config.Scope.Add {
		for _, file := range unit.Files {
			if _, scanned := android.Sources[file]; scanned {
				continue
			}
			text, err := files.ReadText(w.Path(w.Config.Android + "/" + file))
			if err != nil {
				return diag.Inputf("%s: scope.add: a file of %s cannot be read: %w", workspace.ConfigFile, unit.ID, err)
			}
			android.Sources[file] = inventory.Source{Digest: files.Digest(text)}
		}
	}
	return nil
}
