package toolchain

import (
	"slices"
	"strings"

	"mig/internal/diag"
)

// The rules of a failed build's findings.
const (
	compileError = "compile-error" // a compiler names a place in the sources
	buildFailed  = "build-failed"
)

// A fault is a cause of failure that lies in the machine and not in the user's code.
type fault struct {
	cause, fix string
	signs      []string // lower case; one line of the log that holds any of them shows the fault
	transient  bool
}

const signingFix = "in DevEco Studio, connect the phone and choose File > Project Structure > Signing Configs > Automatically generate signature"

// faults lists first those that others follow from.
func faults() []fault {
	return []fault{
		{cause: "the disk is full", fix: "free some space",
			signs: []string{"no space left on device", "enospc", "not enough space on the disk", "disk quota exceeded", "磁盘空间不足"}},
		{cause: "it ran out of memory", fix: "close other programs, or raise the tool's heap size",
			signs: []string{"outofmemoryerror", "heap out of memory", "could not reserve enough space", "os::commit_memory", "insufficient memory for the java"}},
		{cause: "Java is missing or has the wrong version", fix: "set JAVA_HOME to the JDK that the project needs",
			signs: []string{"java_home is not set", "java_home is set to an invalid", "spawn java enoent", "unable to locate a java runtime", "plugin requires java ",
				"gradle requires jvm", "unsupported class file major version", "cannot find a java installation", "no matching toolchains found", "does not provide the required capabilities: [java_compiler]"}},
		{cause: "Node.js is missing", fix: "set NODE_HOME to the Node.js of DevEco Studio",
			signs: []string{"node_home is not set", "node_home is set to an invalid", "failed to find the executable 'node'"}},
		{cause: "the Android SDK is missing or incomplete", fix: "install it and accept its licences with Android Studio's SDK Manager, and set ANDROID_HOME",
			signs: []string{"sdk location not found", "licences have not been accepted", "failed to find target with hash string", "failed to find build tools", "failed to find platform sdk",
				"failed to install the following sdk", "installed build tools revision", "ndk not configured", "ndk is not installed"}},
		{cause: "the HarmonyOS SDK is missing or incomplete", fix: "set DEVECO_SDK_HOME to the sdk folder of a DevEco Studio that has the project's API version",
			signs: []string{"deveco_sdk_home", "ohos_base_sdk_home", "sdk component missing", "unable to find 'sdk.dir'", "unable to find the following components", "sdk management mode has changed"}},
		{cause: "a program that it needs is missing", fix: "install that program, or restore the project's wrapper",
			signs: []string{"java: not found", "node: not found", "gradle: not found", ": command not found", "is not recognized as an internal or external command", "不是内部或外部命令",
				"org.gradle.wrapper.gradlewrappermain", "unable to access jarfile", "depends on the npmrc file"}},
		{cause: "signing failed", fix: signingFix,
			signs: []string{"@signhap", "@signhsp", "invalid storefile value", "invalid certpath value", "invalid profile value", "signature material verification failed"}},
		{cause: "signing failed", fix: "correct the debug signingConfig and its keystore",
			signs: []string{"not found for signing config", "keytoolexception", "keystore was tampered with"}},
		{cause: "a download failed", fix: "check the network and the proxy settings", transient: true,
			signs: []string{"could not get '", "could not head '", "unknownhostexception", "sockettimeoutexception", "java.net.connectexception", "sslhandshakeexception",
				"available for offline mode", "etimedout", "econnreset", "econnaborted", "econnrefused", "getaddrinfo ", "npm install execute failed"}},
		// This is all that Gradle says when it is offline, and the app has built before.
		{cause: "a plugin could not be fetched", fix: "check the network and the proxy settings, then the plugin's id and version", transient: true,
			signs: []string{"was not found in any of the following sources"}},
		{cause: "another program holds a file of the build", fix: "let the IDE's build finish, or close it", transient: true,
			signs: []string{"timeout waiting to lock", "being used by another process", "另一个程序正在使用此文件", "ebusy: ", "unable to delete directory", "unable to delete file"}},
		{cause: "Gradle's daemon died", fix: "check that the machine has memory to spare", transient: true,
			signs: []string{"daemon disappeared unexpectedly"}},
	}
}

// faultOf looks for a fault in the log of a failed step, and returns the line that
// shows it. Compilers quote source code, so their errors win over any sign.
func faultOf(log string, findings []diag.Finding) (found fault, evidence string, ok bool) {
	if slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == compileError }) {
		return fault{}, "", false
	}
	lines := slices.DeleteFunc(strings.Split(log, "\n"), isRoutine)
	lower := strings.Split(strings.ToLower(strings.Join(lines, "\n")), "\n")
	for _, fault := range faults() {
		for i, line := range lower {
			if slices.ContainsFunc(fault.signs, func(sign string) bool { return strings.Contains(line, sign) }) {
				return fault, clip(strings.TrimSpace(lines[i])), true
			}
		}
	}
	return fault{}, "", false
}

// isRoutine tells the lines that a build prints when nothing is wrong with the machine.
// ohpm's warnings are not among them: only there does it say that the network failed.
func isRoutine(line string) bool {
	return strings.Contains(line, "WARN") && !strings.Contains(line, "ohpm WARN") ||
		strings.Contains(line, "hvigor Finished") || strings.Contains(line, "UP-TO-DATE") || strings.HasPrefix(line, "w: ")
}
