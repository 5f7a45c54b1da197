package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"

	"mig/internal/migrate"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/setup"
	"mig/internal/testenv"
	"mig/internal/workspace"
)

// eachWrittenFile visits what init writes, for every profile and language.
func eachWrittenFile(t *testing.T, visit func(root, name, text string)) {
	for _, req := range []migrate.InitRequest{{Android: "../android"}, {Profile: setup.Android}, {Profile: setup.Harmony}, {VerifyCmd: "true"}} {
		top := t.TempDir()
		require.NoError(t, rig.Sample(top))
		for _, req.Lang = range []workspace.Language{workspace.English, workspace.Chinese} {
			root := filepath.Join(top, string(req.Lang))
			require.NoError(t, os.Mkdir(root, 0o755))
			_, err := migrate.Init(t.Context(), migrate.Env{Dir: root, Runner: proc.System{}}, req)
			require.NoError(t, err)
			require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					visit(root, name, readPage(t, filepath.Join(root, name)))
				}
				return err
			}))
		}
	}
}

func TestInitNamesOnlyWhatExists(t *testing.T) {
	var (
		command = regexp.MustCompile("`(mig [^`]+)`|(?m)^\\s*(?:run: )?(mig [^<\n]+)")
		file    = regexp.MustCompile("`(docs/[^`]+\\.md)`")
		helper  = regexp.MustCompile("`(mig-[a-z-]+)`")
		rule    = regexp.MustCompile("`mig lint`[:：] ?((?:`[a-z-]+`[,、]? ?)+)")
		rules   = readPage(t, filepath.Join(testenv.Root(), "docs/rules.md"))
		lines   []string
	)
	eachWrittenFile(t, func(root, name, text string) {
		for _, match := range command.FindAllStringSubmatch(text, -1) {
			if line := match[1] + match[2]; !slices.Contains(lines, line) {
				lines = append(lines, line)
				require.NoError(t, parses(line), "%s: %s", name, line)
			}
		}
		for _, match := range file.FindAllStringSubmatch(text, -1) {
			assert.FileExists(t, filepath.Join(root, match[1]), name)
		}
		for _, match := range helper.FindAllStringSubmatch(text, -1) {
			found, _ := filepath.Glob(filepath.Join(root, ".claude/*", match[1]+"*"))
			assert.NotEmpty(t, found, "%s names %s", name, match[1])
		}
		for _, match := range rule.FindAllStringSubmatch(text, -1) {
			for _, id := range regexp.MustCompile("`[a-z-]+`").FindAllString(match[1], -1) {
				assert.Contains(t, rules, "| "+id+" |", name)
			}
		}
	})
	assert.Greater(t, len(lines), 40)
	for _, wrong := range []string{"mig verfy all", "mig verify pages UNIT", "mig check --strict", "mig status A B", "mig build ios"} {
		assert.Error(t, parses(wrong), wrong)
	}
}

// parses holds a command line to the real verbs, flags and numbers of arguments.
// Prose may name a verb without its arguments, and capitals stand for the reader's own.
func parses(line string) error {
	words, err := shell.Fields(line, func(string) string { return "DIR" })
	if err != nil {
		return err
	}
	cmd, rest, err := rootCommand(&door{stdout: io.Discard, stderr: io.Discard}).Find(words[1:])
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	args := cmd.Flags().Args()
	switch {
	case err != nil || len(args) == 0:
		return err
	case args[0] != strings.ToUpper(args[0]) && !slices.Contains(regexp.MustCompile(`[a-z-]+`).FindAllString(cmd.Use, -1), args[0]):
		return cobra.NoArgs(cmd, args)
	default:
		return cmd.ValidateArgs(args)
	}
}
