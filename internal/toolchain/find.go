package toolchain

import (
	"path/filepath"
	"strings"

	"mig/internal/diag"
	"mig/internal/proc"
)

// A Tool is a vendor's program, named by its key in the "tools" of mig.json.
type Tool string

// The tools.
const (
	Adb     Tool = "adb"
	Gradle  Tool = "gradle"
	Hdc     Tool = "hdc"
	Hvigorw Tool = "hvigorw"
	Ohpm    Tool = "ohpm"
)

// Find returns the absolute path of a tool: the one in mig.json, else the one on
// PATH, else the one in a usual install folder. Root is the folder of mig.json.
func (t Tools) Find(tool Tool, root string) (string, error) {
	return t.find(thisHost(), tool, root, "")
}

// Program is Find for a builder's tool, which may also be a project's own wrapper.
func (b Builder) Program(tool Tool) (string, error) {
	wrappers := map[Tool]string{Gradle: filepath.Join(b.Android, "gradlew"), Hvigorw: filepath.Join(b.Root, "hvigorw")}
	return b.Tools.find(thisHost(), tool, b.Root, wrappers[tool])
}

// find prefers to PATH the wrapper that a project has, since it pins the version.
func (t Tools) find(h host, tool Tool, root, wrapper string) (string, error) {
	if named := t.named(tool); named != "" {
		if path, ok := h.program(h.resolve(root, named)); ok {
			return path, nil
		}
		if path, ok := proc.Find(named); ok && !strings.ContainsAny(named, `/\`) {
			return path, nil
		}
		return "", diag.Environmentf("tools.%s in mig.json is %s, where there is no program; correct it, or remove it to search PATH", tool, named)
	}
	if path, ok := h.program(wrapper); ok {
		return path, nil
	}
	if path, ok := proc.Find(string(tool)); ok {
		return path, nil
	}
	for _, dir := range t.folders(h, tool, root) {
		if path, ok := h.program(filepath.Join(dir, string(tool))); ok {
			return path, nil
		}
	}
	return "", diag.Environmentf("%s was not found on PATH or in its usual folders; %s, or set tools.%[1]s in mig.json", tool, tool.remedy())
}

func (t Tools) named(tool Tool) string {
	return map[Tool]string{Adb: t.Adb, Gradle: t.Gradle, Hdc: t.Hdc, Hvigorw: t.Hvigorw, Ohpm: t.Ohpm}[tool]
}

func (tool Tool) remedy() string {
	switch tool {
	case Adb:
		return "install the Android SDK's platform tools"
	case Gradle:
		return "restore the Android project's gradlew"
	default:
		return "install DevEco Studio or its command line tools"
	}
}

func (t Tools) folders(h host, tool Tool, root string) []string {
	switch tool {
	case Adb:
		return below(h.androidSDKs(), "platform-tools")
	case Hdc:
		return below(t.devEcoHomes(h, root), "sdk/default/openharmony/toolchains")
	case Hvigorw:
		return below(t.devEcoHomes(h, root), "tools/hvigor/bin", "bin")
	case Ohpm:
		return below(t.devEcoHomes(h, root), "tools/ohpm/bin", "bin")
	default:
		return nil
	}
}

// devEcoHomes starts with the installations of the tools that are named or on
// PATH, so that pointing at one tool is enough to find the others.
func (t Tools) devEcoHomes(h host, root string) (homes []string) {
	for _, tool := range []Tool{Hvigorw, Ohpm, Hdc} {
		path, _ := proc.Find(string(tool))
		if named := t.named(tool); named != "" {
			path = h.resolve(root, named)
		}
		if home, ok := devEcoHomeOf(path); ok {
			homes = append(homes, home)
		}
	}
	return append(homes, h.devEcoHomes()...)
}

// devEcoHomeOf returns the installation that holds a program.
func devEcoHomeOf(program string) (home string, ok bool) {
	for dir := realPath(program); program != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isDir(filepath.Join(dir, "sdk", "default")) {
			return dir, true
		}
	}
	return "", false
}
