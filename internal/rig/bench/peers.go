package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"mig/internal/markdown"
	"mig/internal/proc"
	"mig/internal/rig"
)

const (
	jqGuard      = `case "$(jq -r '.tool_input.file_path // empty')" in *.env|*.jks|*/mig.json|*/evidence/*) exit 2;; esac`
	listsClasses = "id: kotlin\nlanguage: kotlin\nrule: {kind: class_declaration}\n---\nid: java\nlanguage: java\nrule: {kind: class_declaration}\n"
)

func (b bench) peers(real inputs) {
	var rows [][]string
	race := func(task, peer string, rounds int, ours, theirs []job) {
		if _, ok := proc.Find(peer); !ok || len(ours) == 0 {
			fmt.Fprintf(os.Stderr, "skipped %s: it needs %s on PATH, and its input\n", task, peer)
			return
		}
		mean := func(jobs []job) func() time.Duration {
			return func() (total time.Duration) {
				for _, j := range jobs {
					total += b.once(j)
				}
				return total / time.Duration(len(jobs))
			}
		}
		times := medians(rounds, mean(ours), mean(theirs))
		rows = append(rows, []string{task, ms(times[0]), b.peak(ours[0]), peer, ms(times[1]), fmt.Sprintf("%.2f", times[0].Seconds()/times[1].Seconds())})
	}
	command := func(path string, args ...string) job {
		return job{Command: proc.Command{Path: path, Args: args, Dir: b.dir}}
	}

	var diffs, odiffs []job
	ports, _ := filepath.Glob(filepath.Join(absolute(real.screens), "*", "faithful-1", "screen.png"))
	for _, picture := range ports {
		port := filepath.Dir(picture)
		android := filepath.Join(filepath.Dir(port), "android")
		diffs = append(diffs, command(b.mig, "diff", android, port))
		odiffs = append(odiffs, command("odiff", "--antialiasing", filepath.Join(android, "screen.png"), picture))
	}
	race("`diff`, one pair", "odiff", 5, diffs, odiffs)

	generated := filepath.Join(b.dir, "peers")
	must(rig.Generate(generated, 500))
	if real.android == "" {
		real.android = filepath.Join(generated, "android")
	}
	scan, list := command(b.mig, "inventory", "--android", absolute(real.android)), []job{command("ast-grep", "scan", "--inline-rules", listsClasses, "--json=stream", absolute(real.android))}
	race("`inventory`, warm cache", "ast-grep", 5, []job{scan}, list)
	scan.before = b.emptyCache
	race("`inventory`, empty cache", "ast-grep", 5, []job{scan}, list)

	if real.arkts != "" {
		lint := command(b.mig, "lint")
		lint.Dir = absolute(real.arkts)
		rows = append(rows, []string{"`lint`, whole project", ms(medians(3, b.timer(lint))[0]), b.peak(lint), "", "", ""})
	}

	root := filepath.Join(generated, "harmony")
	writeConfig(root)
	guard, shell := command(b.mig, "hook", "claude"), command("bash", "-c", jqGuard)
	guard.Dir, guard.Stdin, shell.Stdin = root, payload(root, beforeWrite), payload(root, beforeWrite)
	race("`hook`, one guard decision", "jq", 201, []job{guard}, []job{shell})
	fmt.Println(markdown.Table([]string{"Task", "`mig`, ms", "Peak MB", "Peer", "Peer, ms", "Ratio"}, rows))
}

func (b bench) emptyCache() { must(os.RemoveAll(filepath.Join(b.dir, "cache", "mig", "scan"))) }

func absolute(path string) string {
	path, err := filepath.Abs(path)
	must(err)
	return path
}
