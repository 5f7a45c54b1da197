package toolchain

import (
	"os"
	"path/filepath"
	"strings"
)

// gradleEnv supplies what Android Studio gives its own builds and a terminal lacks.
// A variable that the user has set stays as it is.
func (h host) gradleEnv() (env []string) {
	if h.getenv("ANDROID_SDK_ROOT") == "" {
		env = h.setDefault(env, "ANDROID_HOME", firstDir(h.androidSDKs()))
	}
	return h.setDefault(env, "JAVA_HOME", bundledJava(h.androidStudios()))
}

// hvigorEnv does the same for DevEco Studio, whose tools need its SDK, Node.js and Java.
func (h host) hvigorEnv(hvigorw string) (env []string) {
	home, ok := devEcoHomeOf(hvigorw)
	if !ok {
		home = firstDir(h.devEcoHomes())
	}
	homes := []string{home}
	node, java := firstDir(below(homes, "tools/node", "tool/node")), bundledJava(homes)
	env = h.setDefault(env, "DEVECO_SDK_HOME", firstDir(below(homes, "sdk")))
	env = h.setDefault(env, "NODE_HOME", node)
	env = h.setDefault(env, "JAVA_HOME", java)
	// They come first, since macOS has a java on PATH that only says that Java is missing.
	if bundled := append(below([]string{node}, ".", "bin"), below([]string{java}, "bin")...); len(bundled) > 0 {
		env = append(env, "PATH="+strings.Join(append(bundled, h.getenv("PATH")), string(os.PathListSeparator)))
	}
	return env
}

func (h host) setDefault(env []string, key, value string) []string {
	if h.getenv(key) != "" || value == "" {
		return env
	}
	return append(env, key+"="+value)
}

func bundledJava(ides []string) string {
	if bin := firstDir(below(ides, "jbr/Contents/Home/bin", "jbr/bin")); bin != "" {
		return filepath.Dir(bin)
	}
	return ""
}
