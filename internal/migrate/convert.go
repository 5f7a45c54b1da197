package migrate

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"mig/internal/convert"
	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/ohproject"
	"mig/internal/workspace"
	"mig/inventory/gradle"
)

// ConvertRequest asks for the Android app's resources and permissions in the HarmonyOS module.
type ConvertRequest struct {
	Android string `json:"android,omitempty" jsonschema:"the Android project's folder; by default that of mig.json"`
	Harmony string `json:"harmony,omitempty" jsonschema:"the HarmonyOS project's folder; by default the one that holds mig.json"`
	Module  string `json:"module,omitempty" jsonschema:"the HarmonyOS module to write into; by default the entry module"`
	DryRun  bool   `json:"dry_run,omitempty" jsonschema:"list the changes and make none"`
}

// ConvertResult accounts for every input.
type ConvertResult struct {
	DryRun      bool                 `json:"dry_run"`
	Counts      []ConvertCount       `json:"counts"`
	Resources   []*convert.Resource  `json:"resources"`
	Permissions []convert.Permission `json:"permissions"`
	Changes     []files.Change       `json:"changes"`
}

// A ConvertCount sums up one Android resource type.
type ConvertCount struct {
	Type      string `json:"type"`
	Converted int    `json:"converted"`
	Partial   int    `json:"partial"`
	Lost      int    `json:"lost"`
}

// Convert writes the merged resources and the permissions into a HarmonyOS module.
func Convert(ctx context.Context, env Env, req ConvertRequest) (none Answer[ConvertResult], err error) {
	sides, err := convertOpen(env, req)
	if err != nil {
		return none, err
	}
	conversion, err := convert.Convert(ctx, sides.android)
	if err != nil {
		return none, err
	}
	permissions, findings, err := conversion.Write(sides.harmony)
	if err != nil {
		return none, err
	}
	changes, err := sides.harmony.Apply(req.DryRun)
	return answer(ConvertResult{
		DryRun: req.DryRun, Counts: convertCounts(conversion.Resources), Changes: changes,
		Resources: append([]*convert.Resource{}, conversion.Resources...), Permissions: append([]convert.Permission{}, permissions...),
	}, findings), err
}

// convertSides are the two projects that convert and scaffold work between.
type convertSides struct {
	config  workspace.Config
	android *gradle.Project
	harmony *ohproject.Project
}

func convertOpen(env Env, req ConvertRequest) (sides convertSides, err error) {
	w, err := workspace.OpenOrDefault(env.path(req.Harmony))
	if err != nil {
		return sides, err
	}
	android, harmony := w.AndroidRoot(), w.Root
	if req.Android != "" {
		android = env.path(req.Android)
	}
	if req.Harmony != "" {
		harmony = env.path(req.Harmony)
	}
	if android == "" {
		return sides, diag.Inputf("no Android project is named; pass --android DIR, or run mig init in the HarmonyOS repository")
	}
	if sides.harmony, err = ohproject.Open(filepath.Clean(harmony), req.Module); err != nil {
		return sides, err
	}
	// Without one of these signs, the current folder may be any folder.
	if req.Harmony == "" && !sides.harmony.Exists(workspace.ConfigFile) && !sides.harmony.Exists(ohproject.BuildProfile) {
		return sides, diag.Inputf("%s is no HarmonyOS project; pass --harmony DIR, which may be new", harmony)
	}
	sides.config = w.Config
	sides.android, err = gradle.Load(android, w.Config.Build.Flavor)
	return sides, err
}

func convertCounts(resources []*convert.Resource) []ConvertCount {
	counts := []ConvertCount{}
	for _, r := range resources {
		i, found := slices.BinarySearchFunc(counts, r.Type, func(count ConvertCount, kind string) int { return cmp.Compare(count.Type, kind) })
		if !found {
			counts = slices.Insert(counts, i, ConvertCount{Type: r.Type})
		}
		switch r.Status {
		case convert.Converted:
			counts[i].Converted++
		case convert.Partial:
			counts[i].Partial++
		case convert.Lost:
			counts[i].Lost++
		}
	}
	return counts
}
