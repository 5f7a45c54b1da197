package toolchain

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
	"mig/internal/testenv"
)

func errorsOf(tool Tool, log string) (lines []string) {
	for _, finding := range (Builder{}).shortlist(tool.diagnose(plain(log), "/nowhere"), "") {
		lines = append(lines, strings.Replace(finding.String(), "error: ", "", 1))
	}
	return lines
}

func TestLogs(t *testing.T) {
	for name, test := range map[string]struct {
		tool Tool
		log  string
		want []string
	}{
		"Kotlin": {Gradle, "w: file:///p/W.kt:1:1 unused\ne: file:///C:/My%20App/A.kt:8:17 Unresolved reference 'x'.\ne: /p/B.kt: (3, 4): Type mismatch\ne: [ksp] /p/C.kt:5: No table",
			[]string{"C:/My App/A.kt:8:17: Unresolved reference 'x'. [compile-error]", "/p/B.kt:3:4: Type mismatch [compile-error]", "/p/C.kt:5: No table [compile-error]"}},
		"javac in Chinese, on Windows": {Gradle, "C:\\项目\\A.java:1: 警告: 过时\r\nC:\\项目\\A.java:2: 错误: 找不到符号\r\n  f(nope);\r\n    ^\r\n  符号:   变量 nope\r\n",
			[]string{"C:/项目/A.java:2: 找不到符号: 变量 nope [compile-error]"}},
		"aapt2 under Gradle": {Gradle, "   > Android resource linking failed\n     ERROR: /p/res/layout/a.xml:12:5-40: AAPT: error: resource string/x not found.\n",
			[]string{"/p/res/layout/a.xml:12:5: resource string/x not found. [compile-error]"}},
		"the manifest merger": {Gradle, "/p/AndroidManifest.xml:3:1-9 Warning:\n\tunused\n/p/AndroidManifest.xml:7:9-20:20 Error:\n\tandroid:exported is needed\n",
			[]string{"/p/AndroidManifest.xml:7:9: android:exported is needed [compile-error]"}},
		"two failures of Gradle's own": {Gradle, "* Where:\nBuild file '/p/build.gradle' line: 4\n\n* What went wrong:\nA problem.\n> No method x()\n\n* Try:\n> more\n* What went wrong:\nAnother\n\n* Try:\n",
			[]string{"/p/build.gradle:4: A problem. No method x() [build-failed]", "Another [build-failed]"}},
		"hvigor's console": {Hvigorw, "> hvigor Finished :entry:default@PreBuild... after 9 ms\n> hvigor WARN: 1 WARN: ArkTS:WARN File: /p/W.ets:1:1\n Function may throw.\n" +
			"> hvigor ERROR: Failed :entry:default@CompileArkTS... \n> hvigor ERROR: ArkTS Compiler Error\n1 ERROR: \x1b[31m10505001 ArkTS Compiler Error\nError Message: Type 'A' is not 'B'.\n  Property 'c' is missing. At File: /my app/A.ets:3:4\n\n" +
			"2 WARN: ArkTS:WARN File: /p/W.ets:2:2\n deprecated\nArkTS:ERROR File: C:/p/B.ets:1:20\n Cannot find module './C'.\n\nCOMPILE RESULT:FAIL {ERROR:3}\n\n* Try:\n> Run with --stacktrace\n> hvigor ERROR: BUILD FAILED in 9 s\nstray output",
			[]string{"C:/p/B.ets:1:20: Cannot find module './C'. [compile-error]", "/my app/A.ets:3:4: Type 'A' is not 'B'. Property 'c' is missing. [compile-error]"}},
		"a resource": {Hvigorw, "> hvigor ERROR: Failed :entry:default@CompileResource...\n> hvigor ERROR: Tools execution failed.\nError: '$media:gone' is not defined.\nat D:\\p\\module.json\nDetail: Please check the message from tools.\n",
			[]string{"D:/p/module.json: '$media:gone' is not defined. [build-failed]"}},
		"configuration": {Hvigorw, "> hvigor ERROR: 00303038 Configuration Error\nError Message: Schema validate failed. At file: /p/entry/module.json5:4:9\n",
			[]string{"/p/entry/module.json5:4:9: Schema validate failed. [build-failed]"}},
		"ohpm": {Ohpm, "ohpm INFO: fetching\nohpm ERROR: NOTFOUND package '@a/b@1.0.0' not found from all the registries\n",
			[]string{"NOTFOUND package '@a/b@1.0.0' not found from all the registries [build-failed]"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, errorsOf(test.tool, test.log)) })
	}
}

// Each log has a known number of errors, and a known first cause.
func TestRecordedLogs(t *testing.T) {
	dir := testenv.Shared(t, "recordings/devices")
	recorded := map[string]struct {
		count int
		first string
	}{
		"recorded/aapt2-compile.log":         {1, "x.xml:1: error: mismatched tag."},
		"recorded/aapt2-link.log":            {2, "n.xml:1: error: attribute android:bogus not found."},
		"recorded/gradle-javac.log":          {2, "A.java:2: error: cannot find symbol: variable nope"},
		"recorded/gradle-no-plugin.log":      {1, "build.gradle:1: error: Plugin [id: 'com.android.application'"},
		"recorded/gradle-no-task.log":        {1, "error: Cannot locate tasks"},
		"recorded/kotlinc.log":               {2, "K.kt:2:17: error: initializer type mismatch"},
		"gradle/agp-aapt-link.log":           {1, "error: resource style/"},
		"gradle/agp-kotlin-powershell.log":   {1, "MainActivity.kt:82:17: error: Unresolved reference"},
		"hvigor/coded-format-lint.log":       {3, "ReportTab.ets:10:22: error: Object literals cannot"},
		"hvigor/coded-format-many.log":       {45, "TicketGenerator.ets:331:27: error: Object literals cannot"},
		"hvigor/coded-format-redeclared.log": {17, "DuplicateModels.ets:215: error: Identifier"},
		"hvigor/coded-format-syntax.log":     {2, "ReportTab.ets:108: error: Unexpected token"},
		"hvigor/old-format-member.log":       {1, "Game1.ets:23:57: error: Property"},
		"hvigor/old-format-property.log":     {1, "Game2.ets:45:9: error: Property"},
	}
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.log"))
	require.NoError(t, err)
	require.Len(t, paths, len(recorded))
	for name, want := range recorded {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(dir, name))
			require.NoError(t, err)
			tool, log := Gradle, plain(string(data))
			if strings.HasPrefix(name, "hvigor") {
				tool = Hvigorw
			}
			// hvigor's log file has every error twice.
			findings := unique(tool.diagnose(log+"\n"+log, dir))
			require.Len(t, findings, want.count)
			if findings[0].File != "" {
				findings[0].File = path.Base(findings[0].File)
			}
			assert.True(t, strings.HasPrefix(findings[0].String(), want.first), findings[0].String())
			_, _, isFault := faultOf(log, findings)
			assert.Equal(t, name == "recorded/gradle-no-plugin.log", isFault)
			assert.False(t, tool.succeeded(log))
		})
	}
}

func TestFaultsOfTheMachineAreToldFromThoseOfTheCode(t *testing.T) {
	for log, cause := range map[string]string{
		"* What went wrong:\nCould not GET 'x'.\n> java.io.IOException: No space left on device":                         "the disk is full",
		"* What went wrong:\n> SDK location not found. Define a valid SDK location":                                      "the Android SDK is missing or incomplete",
		"ERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH.":                                 "Java is missing or has the wrong version",
		"./gradlew: 3: exec: gradle: not found":                                                                          "a program that it needs is missing",
		"> hvigor ERROR: 00303217 Configuration Error\nError Message: Invalid value of 'DEVECO_SDK_HOME' in the system.": "the HarmonyOS SDK is missing or incomplete",
		"> hvigor ERROR: Failed :entry:default@SignHap...\n> hvigor ERROR: Tools execution failed.":                      "signing failed",
		"> hvigor ERROR: spawn java ENOENT":                                                                              "Java is missing or has the wrong version",
		"Error: /h/bin/pnpm install execute failed.See above for details.":                                               "a download failed",
		"ohpm WARN: ECONNRESET fetch package a failed\nohpm ERROR: NOTFOUND package 'a'":                                 "a download failed",
		"ohpm ERROR: request failed, reason: connect ETIMEDOUT":                                                          "a download failed",

		"/p/A.java:2: error: ';' expected\n  log(\"No space left on device\")\n   ^":                      "",
		"> hvigor Finished :lib:default@SignHsp... after 1 s\n> hvigor ERROR: Failed :entry:default@Pack": "",
		"> hvigor ERROR: page 'pages/Gone': not found":                                                    "",
	} {
		found, _, _ := faultOf(log, append(Gradle.diagnose(log, "/"), Hvigorw.diagnose(log, "/")...))
		assert.Equal(t, cause, found.cause, log)
	}
}

func FuzzLogs(f *testing.F) {
	f.Add("e: file:///C:/A.kt:1:2 x\n/A.java:1: error: y\n* What went wrong:\nz")
	f.Add("1 ERROR: 10605040 ArkTS Compiler Error\nError Message: x At File: C:/A.ets:1:2\nERROR: \nError: y\nC:\\A.ets:1")
	f.Fuzz(func(t *testing.T, log string) {
		for _, tool := range []Tool{Gradle, Hvigorw} {
			findings := tool.diagnose(plain(log), "/nowhere")
			faultOf(plain(log), findings)
			for _, finding := range findings {
				assert.Equal(t, diag.Error, finding.Severity)
				assert.Less(t, len(finding.Message), 2000)
			}
		}
	})
}
