package toolchain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/diag"
)

func report(id, code string, fields ...string) string {
	suite, name, _ := strings.Cut(id, "#")
	const status = "\r\nOHOS_REPORT_STATUS: "
	fields = slices.Concat([]string{"class=" + suite, "id=JS"}, fields, []string{"test=" + name})
	return status + strings.Join(fields, status) + "\r\nOHOS_REPORT_STATUS_CODE: " + code + "\r\n"
}

func ran(id, code string, fields ...string) string {
	return report(id, "1", "stream=") + "\r\n" + report(id, code, fields...) + "OHOS_REPORT_STATUS: consuming=3\r\n"
}

func ended(total, failed, passed int) string {
	return fmt.Sprintf("\nOHOS_REPORT_RESULT: stream=Tests run: %d, Failure: %d, Error: 0, Pass: %d, Ignore: %d\nOHOS_REPORT_CODE: 0\n"+
		"TestFinished-ResultCode: 0\nTestFinished-ResultMsg: your test finished!!!\nuser test finished.\n", total, failed, passed, total-failed-passed)
}

func TestHypiumPassesOnlyWhatRanAndPassed(t *testing.T) {
	const died = "TestFinished-ResultCode: -1\nTestFinished-ResultMsg: App died\nuser test finished.\n"
	good := ran("Cache#clears", "0")
	for name, test := range map[string]struct {
		output, names string
		want          string // the first finding; empty for a pass
	}{
		"a case":             {good + ended(1, 0, 1), "Cache#clears", ""},
		"a suite":            {good + ran("Cache#keeps", "0") + ended(2, 0, 2), "Cache", ""},
		"zero tests":         {ended(0, 0, 0), "Cache", "Cache did not run"},
		"no names, no tests": {ended(0, 0, 0), "", "did not end with every test passed"},
		"a mistyped name":    {good + ended(1, 0, 1), "Cache#clears Cache#clear", `did you mean "Cache#clears"`},
		"a suite's prefix":   {good + ended(1, 0, 1), "Cach", "Cach did not run"},
		"a failure":          {ran("Cache#clears", "-2", "stream=\nError in clears\nexpect 1 equals 0") + ended(1, 1, 0), "Cache", "failed: expect 1 equals 0"},
		"an exception":       {ran("Cache#clears", "-1", "stack=boom", "stream=") + ended(1, 0, 0), "Cache", "failed: boom"},
		"a namesake fails":   {good + ran("Cache#clears", "-2") + ended(2, 1, 1), "Cache#clears", "failed: status -2"},
		"a skip":             {good + "OHOS_REPORT_STATUS: skipReason=\n" + ended(1, 0, 0), "Cache", "was skipped"},
		"a silent skip":      {good + ended(1, 0, 0), "Cache", "did not end with every test passed"},
		"a crash in a test":  {report("Cache#clears", "1") + died, "Cache", "never ended: App died"},
		"a crash at the end": {good + died, "Cache", "App died"},
		"a crash at once":    {died, "Cache", "no test ran"},
		"cut short":          {good, "Cache", "did not end with every test passed"},
		"silence":            {"", "Cache", "no test ran"},
	} {
		t.Run(name, func(t *testing.T) {
			findings, err := HypiumFindings(test.output, strings.Fields(test.names))
			require.NoError(t, err)
			if test.want == "" {
				assert.Empty(t, findings)
				return
			}
			require.True(t, diag.HasError(findings))
			assert.Contains(t, findings[0].Message, test.want)
		})
	}
}

func TestHypiumFailureNamesTheUsersLine(t *testing.T) {
	stack := "stack=    at check (oh_modules/.ohpm/hypium/index.ets:9:1)\n    at anonymous (entry/src/ohosTest/ets/test/Cache.test.ets:42:7)"
	findings, err := HypiumFindings(ran("Cache#clears", "-2", stack, "stream=Error in clears, expect true")+ended(1, 1, 0), []string{"Cache"})
	require.NoError(t, err)
	require.Len(t, findings, 1)
	assert.Equal(t, "entry/src/ohosTest/ets/test/Cache.test.ets:42:7: error: the test Cache#clears failed: expect true [test-failed]", findings[0].String())
}

func TestHypiumOnALockedPhoneIsTheEnvironment(t *testing.T) {
	_, err := HypiumFindings("error: failed to start user test.\nError Code:10106102", []string{"Cache"})
	assert.Equal(t, diag.ExitEnvironment, diag.ExitOf(err))
}

func TestTestNames(t *testing.T) {
	for _, name := range []string{"Cache", "Cache#clears_all", "Outer.Inner#a1"} {
		require.NoError(t, CheckTestName(name))
	}
	for _, name := range []string{"", "A,B", "A#b c", "缓存", "A#", "A\n"} {
		assert.Error(t, CheckTestName(name), name)
	}
}

func FuzzHypium(f *testing.F) {
	f.Add(ran("A#b", "0") + ended(1, 0, 1))
	f.Add(ran("A#b", "-2", "stack=(a.ets:1:2)") + "OHOS_REPORT_STATUS: skipReason=x\n")
	f.Fuzz(func(t *testing.T, output string) {
		if findings, err := HypiumFindings(output, []string{"A#b"}); err == nil && len(findings) == 0 {
			assert.Contains(t, plain(output), "TestFinished-ResultCode: 0")
			assert.Contains(t, plain(output), "OHOS_REPORT_STATUS_CODE: ")
		}
	})
}
