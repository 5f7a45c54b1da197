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
		newTool("convert", writes, "Turn the Android app's resources and permissions into HarmonyOS ones. It keeps what people wrote.", convert),
		newTool("scaffold", writes, "Create the HarmonyOS project if there is none, the debug launcher, and a unit's skeleton. It replaces no file.", scaffold),
		newTool("lint", reads, "Check ArkTS, Kotlin, resources and project files without an SDK.", migrate.Lint),
		newTool("build", writes, "Build the debug app. Compiler errors are findings, earliest cause first.", migrate.Build),
		newTool("capture", writes, "Show what a phone shows now, and save it with its UI tree in .mig/captures. Never evidence.", capture, captureScreen),
		newTool("diff", writes, "Compare two captures or images once, and show them side by side. Never evidence.", diff, diffPicture),
		newTool("baseline", writes, "Build the Android app, play the contract's scenarios, and store the captures that the port must match. Takes minutes.", migrate.Baseline),
		newTool("verify", writes, "Build the port, play the scenarios on a HarmonyOS device, compare with the baseline, and store the evidence. Takes minutes.", migrate.Verify, verifyPictures),
		newTool("review", writes, "Get the items of a unit's reverse review or, with an answer, file it as the implementer's own. A release needs an independent one.", migrate.Review),
		newTool("difference_list", reads, "List differences from Android, and the keys of a unit's findings that one may excuse.", migrate.ListDifferences),
		newTool("difference_add", writes, "Write down a departure from Android. It excuses nothing until all six parts are given, and only a person accepts it.", migrate.AddDifference),
		newTool("check", reads, "Check contracts, skills, plans, hook settings and evidence.", migrate.Check),
		newTool("report", writes, "Write the status ledger, the difference log and the HTML report.", migrate.Report),
		newTool("doctor", writes, "Check tools, devices, signing and hooks, with a fix for each fault.", migrate.Doctor),

		newTool("skill_find", reads, "Find the module skills that fit a task, with their past traps. Call it before working in a module.", migrate.FindSkills),
		newTool("skill_list", writes, "List the module skills, and bring their index up to date.", migrate.ListSkills),
		newTool("skill_build", writes, "Draft or refresh a module's skill, and get a brief of what is left to write.", migrate.BuildSkill),
		newTool("skill_trap", writes, "Record a trap in a module's skill: the mistake, its symptom, the right way and the source.", migrate.AddTrap),
		newTool("skill_check", reads, "Check the skills, AGENTS.md and CLAUDE.md.", migrate.CheckSkills),
		newTool("plan_new", writes, "Draft a phased plan for a request, with the matching skills' traps as prohibitions.", migrate.NewPlan),
		newTool("plan_show", writes, "Show a plan's open phase: its tasks, prohibitions and checkpoint.", migrate.ShowPlan),
		newTool("plan_checkpoint", writes, "Answer the open phase's checkpoint with facts. The files are checked against git.", migrate.CheckpointPlan),
		newTool("plan_review", writes, "Get the brief of a plan's closing code review or, with an answer, file it.", migrate.ReviewPlan),
	}
}
