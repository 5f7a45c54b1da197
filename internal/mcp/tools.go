package mcp

import (
	"mig/internal/migrate"
)

func tools() []tool {
	return []tool{
		newTool("status", reads, "Each unit's computed status, with the reasons and the next command.", migrate.Status),
		newTool("next", writes, "Take the next unit in hand, and get its brief: the task, the files on both sides, the rules and the last failure.", migrate.Next),
		newTool("inventory", reads, "Scan the Android and HarmonyOS sources: pages, navigation, features and how they pair up. Large; prefer status and next.", migrate.Inventory),
		newTool("contract", writes, "Draft a unit's contract, or refresh its generated block. The findings are what is left to write.", migrate.Contract),
		newTool("lint", reads, "Check ArkTS, Kotlin, resources and project files without an SDK.", migrate.Lint),
		newTool("check", reads, "Check contracts, skills, plans, hook settings and evidence.", migrate.Check),
		newTool("review", writes, "Get the items of a unit's reverse review or, with an answer, file it as the implementer's own. A release needs an independent one.", migrate.Review),
	}
}
