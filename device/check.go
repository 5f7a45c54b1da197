package device

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mig/device/screen"
	"mig/internal/diag"
)

// Flows that each run the next one twice grow without bound.
const maxSteps = 1000

var platforms = [...]screen.Platform{screen.Android, screen.Harmony}

// A move is a step as one platform plays it: no sub-flow and no override is left.
type move struct {
	Step
	// body is set for a flow that runs only when Step.RunFlow.When holds.
	body []move
}

type flattener struct {
	platform screen.Platform
	flows    map[string]Scenario
	count    int
}

func (s Scenario) moves(platform screen.Platform, flows map[string]Scenario) ([]move, error) {
	f := flattener{platform: platform, flows: flows}
	return f.flatten(s.Steps, []string{s.Flow})
}

func (f *flattener) flatten(steps []Step, running []string) (moves []move, err error) {
	for _, step := range steps {
		if f.count++; f.count > maxSteps {
			return nil, fmt.Errorf("it has more than %d steps with its flows", maxSteps)
		}
		inner := []move{{Step: step}}
		switch {
		case step.isSplit():
			inner, err = f.flatten(step.forPlatform(f.platform), running)
		case step.RunFlow != nil:
			inner, err = f.call(step.RunFlow.Flow, running)
			if step.RunFlow.When != nil {
				inner = []move{{step, inner}}
			}
		}
		if err != nil {
			return nil, err
		}
		moves = append(moves, inner...)
	}
	return moves, nil
}

func (f *flattener) call(name string, running []string) ([]move, error) {
	flow, ok := f.flows[name]
	switch {
	case slices.Contains(running, name):
		return nil, fmt.Errorf("flow %q runs itself", name)
	case !ok:
		return nil, fmt.Errorf("it runs flow %q, which no contract defines%s", name, diag.Suggest(name, slices.Sorted(maps.Keys(f.flows))))
	}
	return f.flatten(flow.Steps, append(slices.Clip(running), name))
}

// Check lists the reasons why playing the scenario would prove nothing.
func (s Scenario) Check(flows map[string]Scenario) []string {
	var problems [len(platforms)][]string
	for i, platform := range platforms {
		problems[i] = s.problems(platform, flows)
	}
	var reasons []string
	for i, platform := range platforms {
		for _, problem := range problems[i] {
			if !slices.Contains(problems[1-i], problem) {
				reasons = append(reasons, fmt.Sprintf("on %s, %s", platform, problem))
			} else if i == 0 {
				reasons = append(reasons, problem)
			}
		}
	}
	return reasons
}

func (s Scenario) problems(platform screen.Platform, flows map[string]Scenario) (problems []string) {
	moves, err := s.moves(platform, flows)
	switch {
	case err != nil:
		return []string{err.Error()}
	case len(s.Steps) == 0:
		return []string{"it has no steps"}
	case s.Flow != "":
		return nil
	}
	first := slices.IndexFunc(moves, func(m move) bool { return !m.ClearState && !m.StopApp })
	if first < 0 || moves[first].LaunchApp == nil && moves[first].OpenLink == "" {
		problems = append(problems, "it does not start with launchApp or openLink, so it depends on what ran before")
	}
	// Where the flow is skipped, no action is left for the closing assertions to prove.
	for _, m := range slices.Backward(moves) {
		if s.Capture == NoPicture && m.RunFlow != nil {
			problems = append(problems, "it has no picture, and its last action is in a flow that `when` may skip")
		}
		if m.RunFlow != nil || m.LaunchApp != nil || m.TapOn != nil || m.LongPressOn != nil || m.Swipe != nil || m.Back || m.PressKey != "" {
			break
		}
	}
	visible, telling := false, false
	for _, c := range proofOf(moves) {
		visible = visible || c.Visible != nil
		telling = telling || c.Visible != nil && !onEveryScreen(*c.Visible)
	}
	switch {
	case !visible:
		problems = append(problems, "it does not end with assertVisible, so nothing proves that it arrived")
	case !telling:
		problems = append(problems, "its last assertVisible names a frame that every screen has; name something that only this state shows")
	}
	return problems
}

// proofOf gives the closing assertions, which must hold on the captured screen itself.
func proofOf(moves []move) (proof []Condition) {
	for _, m := range slices.Backward(moves) {
		if m.AssertVisible == nil && m.AssertNotVisible == nil {
			break
		}
		c, _ := m.condition()
		proof = slices.Insert(proof, 0, c)
	}
	return proof
}

// HoldsOn reports whether the closing assertions hold on a stored capture. They
// must on the scenario's own first screen. If they also do on another page's,
// they cannot tell the two apart, and a launcher that ignores `page` would pass.
func (s Scenario) HoldsOn(capture *screen.Capture, flows map[string]Scenario) bool {
	moves, err := s.moves(capture.Geometry.Platform, flows)
	proof := proofOf(moves)
	if err != nil || len(proof) == 0 || capture.Tree == nil {
		return false
	}
	for i, c := range proof {
		// A stored tree has the name of a secret in the place of its value.
		proof[i] = c.with(func(text string) string {
			return substitute(text, func(name string) string { return "${" + name + "}" })
		})
	}
	return firstUnmet(proof, reachable(capture.Tree, capture.Geometry.App)) == nil
}

// onEveryScreen knows the ids that Android's window and its usual templates put around any page.
func onEveryScreen(t Target) bool {
	const frames = "content action_bar_root decor_content_parent action_bar action_bar_container toolbar statusBarBackground navigationBarBackground nav_host_fragment"
	return t.Text == "" && slices.Contains(strings.Fields(frames), t.ID)
}

// Overrides lists where the two platforms are held to different things: an
// assertion that only one of them makes, or makes at another point, and a launch
// that differs, through which one could jump past the behaviour that is covered.
func (s Scenario) Overrides(flows map[string]Scenario) (overrides []string) {
	// Spelling out steps is slow, and mig status asks this of every scenario.
	splits := func(steps []Step) bool { return slices.ContainsFunc(steps, Step.isSplit) }
	if !splits(s.Steps) && !slices.ContainsFunc(s.FlowsUsed(flows), func(name string) bool { return splits(flows[name].Steps) }) {
		return nil
	}
	var demands [len(platforms)][]string
	for i, platform := range platforms {
		moves, _ := s.moves(platform, flows) // Check reports what does not flatten
		demands[i] = demandsOf(moves, "")
	}
	if slices.Equal(demands[0], demands[1]) {
		return nil
	}
	for i, platform := range platforms {
		others := slices.Clone(demands[1-i])
		for _, demand := range demands[i] {
			if at := slices.Index(others, demand); at >= 0 {
				others = slices.Delete(others, at, at+1)
			} else {
				overrides = append(overrides, fmt.Sprintf("only on %s: %s", platform, demand))
			}
		}
	}
	if overrides == nil {
		return []string{"the platforms make their assertions in a different order"}
	}
	return overrides
}

func demandsOf(moves []move, prefix string) (demands []string) {
	closing := len(moves) - len(proofOf(moves))
	for i, m := range moves {
		_, asserts := m.condition()
		switch {
		case m.body != nil:
			demands = append(demands, demandsOf(m.body, prefix+"when "+m.RunFlow.When.String()+", ")...)
		case asserts && i >= closing && prefix == "":
			demands = append(demands, "at the end, "+m.String())
		case asserts, m.LaunchApp != nil, m.OpenLink != "":
			demands = append(demands, prefix+m.String())
		}
	}
	return demands
}

// FlowsUsed lists the sub-flows that the scenario can run, on either platform
// and at any depth. They are inputs of its evidence.
func (s Scenario) FlowsUsed(flows map[string]Scenario) []string {
	used := map[string]bool{}
	var visit func([]Step)
	visit = func(steps []Step) {
		for _, step := range steps {
			visit(step.Android)
			visit(step.Harmony)
			if step.RunFlow != nil && !used[step.RunFlow.Flow] {
				used[step.RunFlow.Flow] = true
				visit(flows[step.RunFlow.Flow].Steps)
			}
		}
	}
	visit(s.Steps)
	return slices.Sorted(maps.Keys(used))
}
