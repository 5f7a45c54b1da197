package toolchain

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mig/internal/diag"
)

type gradlePatterns struct {
	// located have the groups file, line, column and message.
	located                 []*regexp.Regexp
	unlocated, wrapped, why *regexp.Regexp
}

var gradleLog = sync.OnceValue(func() gradlePatterns {
	return gradlePatterns{
		located: []*regexp.Regexp{
			regexp.MustCompile(`(?:^|\s)e: (?:\[\w+\] )?(.+?\.\w+):(\d+)(?::(\d+))?:? (.+)`),                                      // Kotlin, KSP
			regexp.MustCompile(`^e: (.+?): \((\d+), (\d+)\): (.+)`),                                                               // older Kotlin
			regexp.MustCompile(`^(?:> )?(?:ERROR: ?)?(.+?\.\w+)(?::(\d+)(?::(\d+)[-\d:]*)?)?: (?:AAPT: )?(?:error|错误)[:：] ?(.+)`), // javac, kotlinc, aapt2
			regexp.MustCompile(`^(.+?\.xml)(?::(\d+):(\d+)[-\d:]*)? Error: (.+)`),                                                 // the manifest merger
			regexp.MustCompile(`^(?:> )?(?:\[Fatal Error\] )?((?:/|\w:).+?\.xml):(\d+):(\d+): (?:Error: )?(.+)`),                  // the resource merger
		},
		unlocated: regexp.MustCompile(`^ERROR: ?AAPT: error: (.+)`),
		// PowerShell breaks a long line after a space; the manifest merger always breaks its own.
		wrapped: regexp.MustCompile(`(?m)(\be:|\.kts?:\d+:\d+) \n|(\.xml\S* Error:) ?\n\s*`),
		why:     regexp.MustCompile(`(?s)(?:\* Where:\n[^\n']*'([^\n]+)'(?: line: (\d+))?\s+)?\* What went wrong:\n(.*?)(?:\n\* Try:|\nBUILD FAILED|$)`),
	}
})

// gradleErrors reads the compilers' errors from a plain log, in their order. Only
// without any does it give Gradle's own account, which else just says that they failed.
func gradleErrors(log string) (findings []diag.Finding) {
	lines := strings.Split(gradleLog().wrapped.ReplaceAllString(log, "$1$2 "), "\n")
	for i, line := range lines {
		finding, ok := compilerError(strings.TrimSpace(line))
		if !ok {
			continue
		}
		if strings.HasSuffix(finding.File, ".java") {
			finding.Message = clip(finding.Message + missingSymbol(lines[i+1:]))
		}
		// aapt2 closes the errors of a file with one that adds nothing.
		if finding.Message != "file failed to compile." {
			findings = append(findings, finding)
		}
	}
	if len(findings) > 0 {
		return findings
	}
	for _, match := range gradleLog().why.FindAllStringSubmatch(log, -1) {
		findings = append(findings, gradleFailure(match[1], match[2], match[3]))
	}
	return findings
}

func compilerError(line string) (diag.Finding, bool) {
	if match := gradleLog().unlocated.FindStringSubmatch(line); match != nil {
		return located(compileError, "", "", "", match[1]), true
	}
	if strings.HasPrefix(line, "w: ") || strings.Contains(line, ": warning: ") || strings.Contains(line, " Warning:") {
		return diag.Finding{}, false
	}
	for _, pattern := range gradleLog().located {
		if match := pattern.FindStringSubmatch(line); match != nil {
			return located(compileError, pathOfURL(match[1]), match[2], match[3], match[4]), true
		}
	}
	return diag.Finding{}, false
}

// missingSymbol finds the name that javac gives under the quoted line and its caret.
func missingSymbol(after []string) string {
	if len(after) > 2 {
		for _, label := range []string{"symbol:", "符号:"} {
			if symbol, ok := strings.CutPrefix(strings.TrimSpace(after[2]), label); ok {
				return ": " + strings.TrimSpace(symbol)
			}
		}
	}
	return ""
}

func gradleFailure(file, line, account string) diag.Finding {
	account = strings.ReplaceAll(account, "\n", " ")
	finding := located(buildFailed, file, line, "", strings.Join(slices.DeleteFunc(strings.Fields(account), func(word string) bool { return word == ">" }), " "))
	if strings.Contains(account, "Cannot locate tasks") || strings.Contains(account, "is ambiguous in") {
		finding.Fix = flavorFix
	}
	return finding
}

// pathOfURL turns Kotlin's file:///C:/My%20App/A.kt into a path.
func pathOfURL(text string) string {
	path, ok := strings.CutPrefix(text, "file://")
	if !ok {
		return text
	}
	if len(path) > 2 && path[2] == ':' {
		path = path[1:]
	}
	unescaped, _ := url.PathUnescape(path)
	return cmp.Or(unescaped, path)
}

func located(rule, file, line, column, message string) diag.Finding {
	finding := diag.Finding{Rule: rule, Severity: diag.Error, File: strings.ReplaceAll(file, `\`, "/"), Message: clip(strings.TrimSpace(message))}
	finding.Line, _ = strconv.Atoi(line)
	finding.Column, _ = strconv.Atoi(column)
	return finding
}
