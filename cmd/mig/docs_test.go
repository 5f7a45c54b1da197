package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"

	"mig/internal/testenv"
)

func docPages(t *testing.T) (pages []string) {
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		matches, err := filepath.Glob(filepath.Join(testenv.Root(), pattern))
		require.NoError(t, err)
		pages = append(pages, matches...)
	}
	return pages
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	return string(text)
}

// Each `mig` line of a page's sh blocks runs, in order, on the sample pair with two
// phones. It must exit 0, or as a comment "exits N" on its line says. A line
// "<!-- test: COMMAND -->" stands for what the reader does in between.
func TestDocsCommandsRun(t *testing.T) {
	dir := t.TempDir()
	for _, page := range docPages(t) {
		if script := scriptOf(t, readPage(t, page)); strings.Contains(script, " mig ") {
			start := "sample\ncd harmony\n"
			if !strings.Contains(script, " mig 'init'") {
				start = "migration\n"
			}
			name := strings.TrimSuffix(filepath.Base(page), ".md") + ".txtar"
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(start+"phone android\nphone harmony\n"+script), 0o644))
		}
	}
	hideAgents(t)
	testscript.Run(t, workflowParams(dir))
}

// hideAgents keeps a documented command from starting the developer's own agent.
func hideAgents(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"claude", "codex", "agent", "cursor-agent"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nexit 127\n"), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name+".bat"), []byte("@exit /b 127\r\n"), 0o644))
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func scriptOf(t *testing.T, page string) string {
	var script strings.Builder
	inShell := false
	for line := range strings.Lines(page) {
		line = strings.TrimSpace(line)
		switch step, hidden := strings.CutPrefix(line, "<!-- test: "); {
		case strings.HasPrefix(line, "```"):
			inShell = line == "```sh"
		case hidden:
			script.WriteString(strings.TrimSuffix(step, " -->") + "\n")
		case inShell && (strings.HasPrefix(line, "mig ") || line == "git init"):
			command, comment, _ := strings.Cut(line, " #")
			command, _, _ = strings.Cut(command, " > ")
			words, err := shell.Fields(command, nil)
			require.NoError(t, err, line)
			status := 0
			_, _ = fmt.Sscanf(comment, " exits %d", &status)
			fmt.Fprintf(&script, "exits %d %s", status, words[0])
			for _, word := range words[1:] {
				script.WriteString(" '" + strings.ReplaceAll(word, "'", "''") + "'")
			}
			script.WriteString("\n")
		}
	}
	return script.String()
}

func TestDocsNameRealVerbsFlagsAndFiles(t *testing.T) {
	root := rootCommand(&door{stdout: io.Discard, stderr: io.Discard})
	root.InitDefaultCompletionCmd()
	for _, page := range docPages(t) {
		text := readPage(t, page)
		for _, span := range regexp.MustCompile("`mig ([a-z][^`]*)`").FindAllStringSubmatch(text, -1) {
			words := strings.FieldsFunc(span[1], func(r rune) bool { return strings.ContainsRune(" \n[]|\\", r) })
			cmd, _, err := root.Find(words)
			require.NoError(t, err, "%s: %s", page, span[0])
			for _, word := range slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, "--") || word == "--help" }) {
				assert.NotNil(t, cmd.Flag(word[2:]), "%s: %s has no %s", page, span[0], word)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
			require.NoError(t, err, page)
		}
	}
}
