package toolchain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mig/internal/diag"
)

type hvigorPatterns struct {
	head, end, heading, noise, place *regexp.Regexp
}

var hvigorLog = sync.OnceValue(func() hvigorPatterns {
	return hvigorPatterns{
		// The console, the log file, the compiler and ohpm each start an error in their own way.
		head: regexp.MustCompile(`^(?:(?:> ?)?(?:hvigor |ohpm )?ERROR: ?|\[.*\] \[ERROR\] \S+ - |\d+ ERROR: ?|Error: |ArkTS:ERROR:? ?)+`),
		end:  regexp.MustCompile(`^(?:> ?hvigor |ohpm (?:INFO|WARN|DEBUG)|\[.*\] \[\w+\] |(?:\d+ )?WARN:|ArkTS:WARN|COMPILE RESULT:|\* Try|Detail: Please check)`),
		// A heading names the kind of error, and leaves the rest to the next lines.
		heading: regexp.MustCompile(`^(?:\d{8} .*|ArkTS Compiler Error\.?|Tools execution failed\.|Run install command failed\.?)$`),
		noise:   regexp.MustCompile(`^(?:Failed :\S+$|BUILD FAILED|at .*\(.*:\d+:\d+\)$)`),
		place:   regexp.MustCompile(`(?:^(?:[Aa]t |File: )?|\sAt [Ff]ile: )((?:/|\w:[/\\])[^:]*?\.\w+|[^\s:]+/[^\s:]+\.\w+)(?::(\d+)(?::(\d+))?)?\.?$`),
	}
})

// hvigorErrors reads the errors from a plain log of hvigor or ohpm. A file that cannot
// be parsed or imported makes errors in others, so those two kinds come first.
func hvigorErrors(log string) (findings []diag.Finding) {
	for _, entry := range hvigorEntries(log) {
		if finding := hvigorError(entry); finding.Message != "" {
			findings = append(findings, finding)
		}
	}
	slices.SortStableFunc(findings, func(a, b diag.Finding) int { return cmp.Compare(causeRank(a), causeRank(b)) })
	return findings
}

// hvigorEntries cuts a log into errors, each a list of lines with the head removed.
func hvigorEntries(log string) (entries [][]string) {
	open := false
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		switch head := hvigorLog().head.FindString(line); {
		case head != "":
			entries, open = append(entries, []string{line[len(head):]}), !strings.Contains(line, "BUILD FAILED")
		case line == "" || hvigorLog().end.MatchString(line):
			open = false
		case open:
			entries[len(entries)-1] = append(entries[len(entries)-1], line)
		}
	}
	return entries
}

func hvigorError(entry []string) diag.Finding {
	var message []string
	place := make([]string, 4)
	for i, line := range entry {
		if hvigorLog().noise.MatchString(line) || i == 0 && hvigorLog().heading.MatchString(line) && (len(entry) > 1 || !isCoded(line)) {
			continue
		}
		if match := hvigorLog().place.FindStringSubmatch(line); match != nil && place[1] == "" {
			place, line = match, strings.TrimSuffix(line, match[0])
		}
		if line = strings.TrimSpace(strings.TrimPrefix(line, "Error Message:")); line != "" {
			message = append(message, line)
		}
	}
	rule := buildFailed
	if place[2] != "" && !strings.HasSuffix(place[1], ".json5") {
		rule = compileError
	}
	return located(rule, place[1], place[2], place[3], strings.Join(message, " "))
}

func isCoded(heading string) bool { return heading[0] >= '0' && heading[0] <= '9' }

func causeRank(finding diag.Finding) int {
	switch {
	case finding.Rule == compileError && finding.Column == 0: // the bundler's parser
		return 0
	case strings.Contains(finding.Message, "Cannot find module"), strings.Contains(finding.Message, "Could not resolve"):
		return 1
	case finding.File != "":
		return 2
	default:
		return 3
	}
}
