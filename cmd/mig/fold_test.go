package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"mig/internal/files"
)

func TestOnlyManyNewFilesFold(t *testing.T) {
	named := []files.Change{{Path: "media/old.svg", Action: files.Remove}, {Path: "element/string.json", Action: files.Create}}
	changes := named
	for i := range few + 1 {
		changes = append(changes, files.Change{Path: fmt.Sprintf("media/%d.svg", i), Action: files.Create})
	}
	assert.Equal(t, changes[:len(changes)-1], foldChanges(changes[:len(changes)-1]))
	assert.Equal(t, append(named, files.Change{Path: "media/ (7 files)", Action: files.Create}), foldChanges(changes))
}
