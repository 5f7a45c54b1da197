package toolchain

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mig/device"
	"mig/internal/diag"
)

// caseTimeout replaces Hypium's five seconds, which a test that drives the UI outlasts.
const caseTimeout = "60000"

type hypiumPatterns struct{ name, summary, frame *regexp.Regexp }

var hypium = sync.OnceValue(func() hypiumPatterns {
	return hypiumPatterns{
		name:    regexp.MustCompile(`^[A-Za-z][\w.]*(?:#[\w.]+)?$`),
		summary: regexp.MustCompile(`(?m)^OHOS_REPORT_RESULT: stream=Tests run: \d+, Failure: (\d+), Error: (\d+), Pass: (\d+)`),
		frame:   regexp.MustCompile(`\(([^()\s]+\.ets):(\d+):(\d+)\)`),
	}
})

// CheckTestName refuses a name that Hypium's filter cannot select.
func CheckTestName(name string) error {
	if !hypium().name.MatchString(name) {
		return fmt.Errorf("%q cannot name a Hypium test; write Suite or Suite#case, in ASCII letters, digits, _ and . alone", name)
	}
	return nil
}

// TestSources is the folder of the tests that the target HarmonyTests builds.
func (b Builder) TestSources() (dir string, ok bool) {
	product, err := readProduct(b.Root, b.Settings.Product)
	return filepath.Join(product.entry.dir, "src", testTarget), err == nil
}

// HypiumCommand is the device command that runs the named tests of a test HAP.
func HypiumCommand(tests device.App, names []string) []string {
	return []string{"aa", "test", "-b", tests.ID, "-m", tests.Module, "-s", "unittest", "OpenHarmonyTestRunner",
		"-s", "class", strings.Join(names, ","), "-s", "timeout", caseTimeout}
}

// A testCase is what Hypium reported of one test.
type testCase struct {
	suite, name   string
	code          string // 1 started, 0 passed or skipped, -1 threw, -2 failed
	stream, stack string
	skipped       bool
}

func (c testCase) id() string   { return c.suite + "#" + c.name }
func (c testCase) passed() bool { return c.code == "0" && !c.skipped }

// HypiumFindings reads the output of HypiumCommand. There are none only if each name
// selected a test, every test passed, and the run's own summary says the same.
func HypiumFindings(output string, names []string) ([]diag.Finding, error) {
	output = plain(output)
	cases := testCases(output)
	summary := hypium().summary.FindStringSubmatch(output)
	if len(cases) == 0 && summary == nil {
		if strings.Contains(output, "10106102") || strings.Contains(output, "screen is locked") {
			return nil, diag.Environmentf("the tests cannot start while the phone is locked; unlock it, and remove its screen lock")
		}
		return []diag.Finding{testFinding("tests-not-run", "", "no test ran; aa test printed:\n"+tail(output),
			"run the ohosTest target once in DevEco Studio to see why its runner does not start")}, nil
	}

	var (
		findings []diag.Finding
		ids      []string
		passed   int
	)
	for _, c := range cases {
		if ids = append(ids, c.id()); c.passed() {
			passed++
		} else {
			findings = append(findings, c.finding(output))
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(cases, func(c testCase) bool { return name == c.suite || name == c.id() }) {
			findings = append(findings, testFinding("test-not-run", name, "the test "+name+" did not run"+diag.Suggest(name, ids),
				"write it, and call its suite from List.test.ets"))
		}
	}
	// Hypium gives a skipped test the code of a pass, and counts it apart only here.
	agrees := summary != nil && summary[1] == "0" && summary[2] == "0" && summary[3] == strconv.Itoa(passed)
	if len(findings) == 0 && (!agrees || passed == 0 || !slices.Contains(strings.Split(output, "\n"), "TestFinished-ResultCode: 0")) {
		findings = append(findings, testFinding("tests-not-run", "", "the run did not end with every test passed; its output ends:\n"+tail(output),
			"look for a skipped test, or for a crash in afterAll"))
	}
	return findings, nil
}

func (c testCase) finding(output string) diag.Finding {
	switch {
	case c.skipped:
		return testFinding("test-not-run", c.id(), "the test "+c.id()+" was skipped", "change xit to it, and xdescribe to describe")
	case c.code == "1":
		_, reason, _ := strings.Cut(output, "TestFinished-ResultMsg: ")
		reason, _, _ = strings.Cut(reason, "\n")
		return testFinding("test-failed", c.id(), "the test "+c.id()+" never ended: "+cmp.Or(reason, "the output stops"), "look for a crash in it")
	}
	reason := strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(c.stream), "Error in "+c.name), ", \n")
	finding := testFinding("test-failed", c.id(), "the test "+c.id()+" failed: "+clip(cmp.Or(reason, strings.TrimSpace(c.stack), "status "+c.code)), "")
	for _, frame := range hypium().frame.FindAllStringSubmatch(c.stack, -1) {
		if !strings.Contains(frame[1], "oh_modules") {
			place := located("", frame[1], frame[2], frame[3], "")
			finding.File, finding.Line, finding.Column = place.File, place.Line, place.Column
			break
		}
	}
	return finding
}

func testFinding(rule, subject, message, fix string) diag.Finding {
	return diag.Finding{Rule: rule, Severity: diag.Error, Subject: subject, Message: message, Fix: fix}
}

// testCases reads the reports. A report is KEY=VALUE lines, whose values may go on
// over further lines, closed by a status code; a test has one at each of its ends.
func testCases(output string) (cases []testCase) {
	var (
		report testCase
		open   *string
	)
	for line := range strings.SplitSeq(output, "\n") {
		if code, ok := strings.CutPrefix(line, "OHOS_REPORT_STATUS_CODE: "); ok {
			report.code = strings.TrimSpace(code)
			if last := len(cases) - 1; last >= 0 && cases[last].code == "1" && report.code != "1" && cases[last].id() == report.id() {
				report.skipped = report.skipped || cases[last].skipped
				cases = cases[:last]
			}
			cases, report, open = append(cases, report), testCase{}, nil
			continue
		}
		field, ok := strings.CutPrefix(line, "OHOS_REPORT_STATUS: ")
		if !ok {
			if open != nil {
				*open += "\n" + line
			}
			continue
		}
		key, value, _ := strings.Cut(field, "=")
		switch open = nil; key {
		case "class":
			report.suite = strings.TrimSpace(value)
		case "test":
			report.name = strings.TrimSpace(value)
		case "stream":
			report.stream, open = value, &report.stream
		case "stack":
			report.stack, open = value, &report.stack
		case "skipReason":
			// It follows the code of the report that it belongs to, or stands inside it.
			if report.suite == "" && len(cases) > 0 {
				cases[len(cases)-1].skipped = true
			} else {
				report.skipped = true
			}
		}
	}
	return cases
}
