package toolchain

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A host is the machine that mig runs on. It is a value so that the rules of all
// three systems can be tested on any one.
type host struct {
	os     string
	getenv func(string) string
}

func thisHost() host { return host{runtime.GOOS, os.Getenv} }

func (h host) home() string {
	if h.os == "windows" {
		return h.getenv("USERPROFILE")
	}
	return h.getenv("HOME")
}

// resolve makes a path from mig.json absolute. Either slash separates.
func (h host) resolve(root, path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(h.home(), rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(root, path)
}

// program returns the file that starts the program at path. On Windows a shell
// script of the bare name lies beside the batch file, and cannot run.
func (h host) program(path string) (string, bool) {
	names := []string{path}
	if h.os == "windows" && filepath.Ext(path) == "" {
		names = []string{path + ".exe", path + ".bat", path + ".cmd"}
	}
	for _, name := range names {
		if path != "" && isFile(name) {
			return name, true
		}
	}
	return "", false
}

func (h host) androidSDKs() []string {
	usual := below([]string{h.home()}, "Android/Sdk")
	switch h.os {
	case "windows":
		usual = below([]string{h.getenv("LOCALAPPDATA")}, "Android/Sdk")
	case "darwin":
		usual = below([]string{h.home()}, "Library/Android/sdk")
	}
	return append([]string{h.getenv("ANDROID_HOME"), h.getenv("ANDROID_SDK_ROOT")}, usual...)
}

func (h host) androidStudios() []string {
	switch h.os {
	case "windows":
		return below([]string{h.getenv("ProgramFiles")}, "Android/Android Studio")
	case "darwin":
		return below([]string{"/", h.home()}, "Applications/Android Studio.app/Contents")
	default:
		return below([]string{"/opt", h.home()}, "android-studio")
	}
}

func (h host) devEcoHomes() []string {
	homes := below([]string{h.getenv("DEVECO_SDK_HOME")}, "..")
	switch h.os {
	case "windows":
		// The installer sets a variable of this name to its bin folder.
		homes = append(homes, below([]string{strings.TrimSuffix(h.getenv("DevEco Studio"), ";")}, "..")...)
		homes = append(homes, below([]string{h.getenv("ProgramFiles")}, "Huawei/DevEco Studio")...)
	case "darwin":
		homes = append(homes, below([]string{"/", h.home()}, "Applications/DevEco-Studio.app/Contents")...)
	default:
		homes = append(homes, "/opt/command-line-tools")
	}
	return append(homes, below([]string{h.home()}, "command-line-tools")...)
}
