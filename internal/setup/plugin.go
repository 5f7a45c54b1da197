package setup

import (
	"mig/internal/files"
	"mig/internal/workspace"
)

// PluginDir is where mig's own repository keeps the plugin.
const PluginDir = "templates/plugin"

type pluginName struct {
	Name string `json:"name"`
}

type pluginManifest struct {
	Name        string     `json:"name"`
	Version     string     `json:"version,omitempty"`
	Description string     `json:"description"`
	Source      string     `json:"source,omitempty"`
	Author      pluginName `json:"author,omitzero"`
}

type marketplaceManifest struct {
	Name        string           `json:"name"`
	Description string           `json:"description"`
	Owner       pluginName       `json:"owner"`
	Plugins     []pluginManifest `json:"plugins"`
}

// Plugin gives the skills, subagents, hooks and MCP entry of Install as a plugin for
// Claude Code, with its marketplace. The paths are those in mig's own repository.
func Plugin() ([]files.Edit, error) {
	const description = "Move an Android app to HarmonyOS, and prove what is done. Needs the mig program on PATH."
	mig := pluginName{"mig"}
	edits := []files.Edit{
		{Path: ".claude-plugin/marketplace.json", Content: files.EncodeJSON(marketplaceManifest{
			"mig", description, mig, []pluginManifest{{Name: "mig", Description: description, Source: "./" + PluginDir}},
		})},
		{Path: PluginDir + "/.claude-plugin/plugin.json", Content: files.EncodeJSON(pluginManifest{Name: "mig", Version: "0.1.0", Description: description, Author: mig})},
	}
	p := Project{Profile: Migration, Lang: workspace.English}
	targets := append(p.skills("skills"), p.roles(Claude, "agents")...)
	for _, t := range append(targets, target{path: "hooks/hooks.json", part: hookSettings{Claude}}, target{path: Claude.Servers(), part: jsonServer{}}) {
		content, err := t.part.add(nil)
		if err != nil {
			return nil, err
		}
		edits = append(edits, files.Edit{Path: PluginDir + "/" + t.path, Content: content})
	}
	return edits, nil
}
