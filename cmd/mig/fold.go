package main

import (
	"fmt"
	"path"
	"strings"

	"mig/internal/files"
)

// few is the length past which a list is folded. --json never folds.
const few = 6

// firstFew joins the start of a list, and follows a count of the rest with the hint.
func firstFew(names []string, hint string) string {
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more%s", strings.Join(names[:few], ", "), len(names)-few, hint)
}

// foldChanges gives the many new files of one folder a single line. What is updated or removed is always named.
func foldChanges(changes []files.Change) (folded []files.Change) {
	created, said := map[string]int{}, map[string]bool{}
	for _, change := range changes {
		if change.Action == files.Create {
			created[path.Dir(change.Path)]++
		}
	}
	for _, change := range changes {
		switch dir := path.Dir(change.Path); {
		case change.Action != files.Create || created[dir] <= few:
			folded = append(folded, change)
		case !said[dir]:
			said[dir] = true
			folded = append(folded, files.Change{Action: files.Create, Path: fmt.Sprintf("%s/ (%d files)", dir, created[dir])})
		}
	}
	return folded
}
