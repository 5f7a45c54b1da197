package device

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

const everyStep = `state: 错误
covers: ['click:btn_login']
capture: scroll
masks:
    - id: clock
      reason: shows the time
responses:
    - method: GET
      path: /items
      status: 500
      delay: 2s
      body: ""
setup:
    - ./seed
steps:
    - clearState
    - launchApp
    - launchApp: {clearState: true, page: login, arguments: {n: "007"}}
    - openLink: notes://open?id=1
    - tapOn: {id: user, index: 0}
    - longPressOn: Sign in
    - inputText: ${MIG_PASSWORD}
    - eraseText: 3
    - hideKeyboard
    - pressKey: enter
    - swipe: {direction: left, from: {id: pager}}
    - scroll
    - scrollUntilVisible: {element: About}
    - wait: 500ms
    - waitForAnimationToEnd
    - extendedWaitUntil: {notVisible: Loading, timeout: 30s}
    - runFlow: sign-in
    - runFlow: {flow: allow, when: {visible: Allow}}
    - android:
        - back
      harmony:
        - stopApp
    - requireLogin: Me
    - assertNotVisible: "true"
    - assertVisible: {id: dark, checked: false}
`

func parse(t testing.TB, text string) Scenario {
	t.Helper()
	scenario, err := ParseScenario([]byte(text))
	require.NoError(t, err)
	return scenario
}

func TestAScenarioIsWrittenAsItWasTyped(t *testing.T) {
	written, err := yaml.Marshal(parse(t, everyStep))
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(everyStep, "{n:", `{"n":`, 1), string(written))
}

func TestSpellingsOfOneScenarioMeanTheSame(t *testing.T) {
	plain := parse(t, "state: a\nsteps:\n- launchApp\n- back\n- swipe: up\n- wait: 1s\n- inputText: '007'\n- tapOn: Go\n")
	for name, text := range map[string]string{
		"long forms":   "state: a\ncapture: screen\nmasks: []\nsteps:\n- launchApp: {}\n- back: true\n- swipe: {direction: UP}\n- wait: 1000\n- inputText: 007\n- tapOn: {text: Go}\n",
		"from Notepad": "\ufeff---\r\nstate: a # note\r\nsteps:\r\n  - launchApp:\r\n  - back:\r\n  - swipe: up\r\n  - wait: 1s\r\n  - inputText: \"007\"\r\n  - tapOn: Go",
	} {
		assert.Equal(t, plain, parse(t, text), name)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for step, want := range map[string]string{
		"tapon: Go":                          `did you mean "tapOn"`,
		"tapOn：登录":                           "ASCII colon",
		"tapOn: {idd: go}":                   `did you mean "id"`,
		"tapOn: {id: a, id: b}":              "twice",
		"tapOn":                              "needs a value",
		"tapOn: #1":                          "needs a value",
		"tapOn: {index: 1}":                  "`id` or `text`",
		"assertVisible: ' '":                 "`id` or `text`",
		"assertVisible: {id: a, checked: ~}": "true or false",
		"back: false":                        "does nothing",
		"{back: true, scroll: true}":         "of its own",
		"inputText: ${AWS_SECRET}":           "MIG_",
		"inputText: !secret word":            "quote text",
		"inputText: [a]":                     "one value",
		"swipe: sideways":                    "not one of",
		"wait: soon":                         "500ms",
		"eraseText: 9999":                    "1 to 500",
		"extendedWaitUntil: {timeout: 1s}":   "either",
		"tapOn: a: b":                        "quote text",
	} {
		_, err := ParseScenario([]byte("state: a\nsteps:\n- " + step + "\n"))
		var fault *ScenarioError
		require.ErrorAs(t, err, &fault, step)
		assert.Equal(t, 3, fault.Line, step)
		assert.Contains(t, fault.Message, want, step)
	}
	for text, want := range map[string]string{
		"":                                      "empty",
		"steps: [back]":                         "either",
		"state: ../a":                           "names files",
		"state: a\n---\nstate: b":               "one scenario",
		"state: a\nmasks: [{id: x}]":            "reason",
		"flow: a\ncovers: [x]":                  "only `steps`",
		"state: a\nresponses: [{path: /x}]":     "`status`",
		"state: a\nsteps: [&x {back}, *x]":      "aliases",
		strings.Repeat("#", maxScenarioBytes+1): "limit",
	} {
		_, err := ParseScenario([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestCheckRefusesWhatProvesNothing(t *testing.T) {
	flows := map[string]Scenario{
		"enter": parse(t, "flow: enter\nsteps: [launchApp, assertVisible: Home]"),
		"loop":  parse(t, "flow: loop\nsteps: [runFlow: loop]"),
	}
	for steps, want := range map[string]string{
		"clearState, launchApp, assertVisible: A, assertNotVisible: B": "",
		"runFlow: enter":                        "",
		"":                                      "no steps",
		"tapOn: A, assertVisible: B":            "does not start",
		"launchApp":                             "does not end",
		"launchApp, assertVisible: A, tapOn: A": "does not end",
		"launchApp, assertNotVisible: A":        "does not end",
		"launchApp, assertVisible: {id: content}":               "every screen",
		"launchApp, android: [assertVisible: A]":                "on harmony, it does not end",
		"launchApp, runFlow: {flow: enter, when: {visible: A}}": "does not end",
		"runFlow: entr": `did you mean "enter"`,
		"runFlow: loop": "runs itself",
	} {
		reasons := parse(t, "state: a\nsteps: ["+steps+"]").Check(flows)
		if want == "" {
			assert.Empty(t, reasons, steps)
		} else if assert.Len(t, reasons, 1, steps) {
			assert.Contains(t, reasons[0], want, steps)
		}
	}
}

func TestAStateWithNoPictureCannotRestOnAFlowThatMayBeSkipped(t *testing.T) {
	flows := map[string]Scenario{"f": parse(t, "flow: f\nsteps: [tapOn: Save]")}
	const start = "state: a\ncapture: none\nsteps: [launchApp, runFlow: {flow: f, when: {visible: Save}}, "
	assert.Len(t, parse(t, start+"wait: 1s, assertVisible: A]").Check(flows), 1)
	assert.Empty(t, parse(t, start+"tapOn: Send, assertVisible: A]").Check(flows))
}

func TestOverridesAreWhatThePlatformsAreHeldToDifferently(t *testing.T) {
	flows := map[string]Scenario{"f": parse(t, "flow: f\nsteps: [android: [assertVisible: Saved], runFlow: g]"), "g": parse(t, "flow: g\nsteps: [back]")}
	for steps, want := range map[string][]string{
		"{android: [back], harmony: [tapOn: Close]}, assertVisible: A": nil,
		"{android: [assertVisible: A], harmony: [assertVisible: B]}":   {"only on android: at the end, assertVisible: A", "only on harmony: at the end, assertVisible: B"},
		"runFlow: f, assertVisible: A":                                 {"only on android: assertVisible: Saved"},
		"{android: [tapOn: Go], harmony: [launchApp: {page: home}]}":   {"only on harmony: launchApp: {page: home}"},
	} {
		assert.Equal(t, want, parse(t, "state: a\nsteps: [launchApp, "+steps+"]").Overrides(flows), steps)
	}
	assert.Equal(t, []string{"f", "g"}, parse(t, "state: a\nsteps: [harmony: [runFlow: f]]").FlowsUsed(flows))
}

func FuzzParseScenario(f *testing.F) {
	f.Add(everyStep)
	f.Add("flow: a\nsteps: [tapOn: ~, inputText: null, eraseText]")
	f.Fuzz(func(t *testing.T, text string) {
		scenario, err := ParseScenario([]byte(text))
		if err != nil {
			var fault *ScenarioError
			require.ErrorAs(t, err, &fault)
			return
		}
		scenario.Check(nil)
		scenario.Overrides(nil)
		meaning, err := json.Marshal(scenario)
		require.NoError(t, err)
		again, err := json.Marshal(parse(t, string(meaning)))
		require.NoError(t, err)
		assert.JSONEq(t, string(meaning), string(again))
	})
}
