package migrate

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"mig/contracts"
	"mig/internal/diag"
	"mig/internal/evidence"
	"mig/internal/ledger"
	"mig/internal/markdown"
	"mig/internal/skill"
	"mig/internal/workspace"
	"mig/inventory"
	"mig/inventory/gradle"
	"mig/inventory/res"
)

// A Brief is all that an agent needs to take a unit's next step. Its paths are
// relative to the HarmonyOS repository.
type Brief struct {
	Unit     ledger.Verdict `json:"unit"`
	Task     string         `json:"task"`
	Contract string         `json:"contract"`
	Android  []string       `json:"android"`
	Harmony  []string       `json:"harmony"`
	Rules    []string       `json:"rules"`
	// Baselines are the Android screenshots that the port must match.
	Baselines []string          `json:"baselines,omitempty"`
	Resources []ResourceMapping `json:"resources,omitempty"`
	// Needs are the components and features that it uses, and Opens the pages that it leads to or hosts.
	Needs []Neighbour `json:"needs,omitempty"`
	Opens []Neighbour `json:"opens,omitempty"`
	// LastFailure holds the errors of its latest records, even if it was edited since.
	LastFailure []diag.Finding `json:"last_failure,omitempty"`
	// Skills are the module skills of its files and its subject, with their traps.
	Skills []skill.Match `json:"skills,omitempty"`
}

// A ResourceMapping gives the HarmonyOS reference for an Android resource.
type ResourceMapping struct {
	Android string `json:"android"`
	Harmony string `json:"harmony"`
}

// A Neighbour is another unit that a port must fit, with where its own port is so far.
type Neighbour struct {
	ID      string        `json:"id"`
	Status  ledger.Status `json:"status"`
	Harmony string        `json:"harmony,omitempty"`
	Route   string        `json:"route,omitempty"`
}

func (n Neighbour) String() string {
	text := strings.TrimSpace(fmt.Sprintf("%s (%s) %s", n.ID, n.Status, n.Harmony))
	if n.Route != "" {
		text += ", route " + n.Route
	}
	return text
}

// Brief writes the brief for a unit's next step.
func (p *Project) Brief(unit *ledger.Unit) *Brief {
	w := p.Workspace
	brief := &Brief{Unit: unit.Verdict, Task: taskFor(unit), Contract: ContractPath(unit), Harmony: append([]string{}, unit.HarmonyFiles...), Rules: p.rulesFor(unit)}
	for _, file := range append([]string{unit.Android.File}, unit.Android.Files...) {
		if file = w.Rel(w.Path(p.Config.Android + "/" + file)); !slices.Contains(brief.Android, file) {
			brief.Android = append(brief.Android, file)
		}
	}
	// The unit's own file decides; those that it only uses would bring in every shared module.
	brief.Skills = matchingSkills(w, unit.ID, slices.Concat(brief.Harmony[:min(1, len(brief.Harmony))], brief.Android[:1]))
	if unit.Step == ledger.Implement || unit.Step == ledger.Repair {
		brief.Resources = p.resourceMappings(unit.Android.Facts)
		brief.Needs, brief.Opens = p.neighboursOf(unit)
	}
	if baseline := unit.Evidence.Baseline.Record; baseline != nil {
		for _, state := range baseline.States {
			for _, capture := range state.Captures {
				brief.Baselines = append(brief.Baselines, evidence.Dir(unit.ID)+"/"+capture)
			}
		}
	}
	for _, stored := range []evidence.Stored{unit.Evidence.Verification, unit.Evidence.Review} {
		if stored.Record != nil {
			brief.LastFailure = append(brief.LastFailure, unit.Unexcused(stored.Findings)...)
		}
	}
	return brief
}

func taskFor(unit *ledger.Unit) string {
	next := "`" + unit.Next + "`"
	switch unit.Step {
	case ledger.WriteContract:
		return "Run " + next + ", read the Android files, and complete the contract until that command lists nothing left. Write no ArkTS yet."
	case ledger.Implement:
		return "Implement the contract in ArkTS, with Android's ids on the elements (`mig scaffold " + unit.ID + "` writes a skeleton). Then run `mig lint` and " + next + "."
	case ledger.Repair:
		return "Repair the HarmonyOS code, and leave the contract as strict as it is. Then run " + next + "."
	case ledger.Review:
		return "Have someone who did not write the port answer the brief of " + next + "."
	case ledger.Accept:
		return "Nothing is left for an agent. A person may run " + next + "."
	case ledger.TakeBaseline, ledger.Verify:
		return "Run " + next + "."
	default:
		return "Nothing is left to do."
	}
}

func (p *Project) neighboursOf(unit *ledger.Unit) (needs, opens []Neighbour) {
	add := func(list *[]Neighbour, id string) {
		other, err := p.Unit(id)
		if err != nil || other == unit || slices.ContainsFunc(*list, func(n Neighbour) bool { return n.ID == id }) {
			return // an excluded unit has no port
		}
		neighbour := Neighbour{ID: id, Status: other.Status}
		if len(other.HarmonyFiles) > 0 {
			neighbour.Harmony = other.HarmonyFiles[0]
		}
		if other.Pair != nil && len(other.Pair.Routes) > 0 {
			neighbour.Route = other.Pair.Routes[0]
		}
		*list = append(*list, neighbour)
	}
	for _, id := range unit.Android.Uses {
		add(&needs, id)
	}
	for _, edge := range p.Inventory.Android.Edges {
		if edge.From == unit.ID {
			add(&opens, edge.To)
		}
	}
	return needs, opens
}

// resourceMappings asks the resource table, since a name can depend on what else the app has.
func (p *Project) resourceMappings(facts []inventory.Fact) (mappings []ResourceMapping) {
	project, err := gradle.Load(p.Workspace.AndroidRoot(), p.Config.Build.Flavor)
	if err != nil {
		return nil // the scan has just read the same build
	}
	table := res.Load(project)
	types := map[inventory.FactKind]string{inventory.String: "string", inventory.Color: "color", inventory.Dimension: "dimen", inventory.Image: "drawable"}
	for _, fact := range facts {
		ref := res.NewRef(types[fact.Kind], fact.Name)
		if fact.Kind == inventory.Image && strings.Contains(fact.Value, "/mipmap") {
			ref.Type = "mipmap"
		}
		if harmony := table.Harmony(ref); harmony != "" && !strings.HasPrefix(fact.Name, "#") {
			mappings = append(mappings, ResourceMapping{"R." + ref.Type + "." + ref.Name, harmony})
		}
	}
	return mappings
}

// rulesFor names only the rule files that this step of this unit needs.
func (p *Project) rulesFor(unit *ledger.Unit) []string {
	has := func(kinds ...inventory.FactKind) bool {
		return slices.ContainsFunc(unit.Android.Facts, func(f inventory.Fact) bool { return slices.Contains(kinds, f.Kind) })
	}
	coding := unit.Step == ledger.Implement || unit.Step == ledger.Repair
	drafting := coding || unit.Step == ledger.WriteContract
	rules := []string{}
	for _, rule := range []struct {
		name   string
		needed bool
	}{
		{"ui-migration", drafting && unit.Kind != contracts.Feature},
		{"feature-migration", drafting && unit.Kind == contracts.Feature},
		{"resource-migration", coding && has(inventory.String, inventory.Color, inventory.Dimension, inventory.Image)},
		{"data-migration", coding && has(inventory.Endpoint, inventory.Storage)},
		{"permission-migration", drafting && has(inventory.Permission)},
		{"review", unit.Step == ledger.Review},
	} {
		file := workspace.MigrationDir + "/" + rule.name + "-rules.md"
		if _, err := os.Stat(p.Workspace.Path(file)); rule.needed && err == nil {
			rules = append(rules, file)
		}
	}
	return rules
}

func neighbourLines(neighbours []Neighbour) (lines []string) {
	for _, neighbour := range neighbours {
		lines = append(lines, neighbour.String())
	}
	return lines
}

// Markdown gives the brief as an agent or a person reads it.
func (b *Brief) Markdown() string {
	const most = 25
	var out strings.Builder
	fmt.Fprintf(&out, "# %s %s: %s\n\n%s\n", b.Unit.Kind, markdown.Escape(b.Unit.ID), b.Unit.Status, b.Task)
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "\n%s:\n", title)
		}
		for _, line := range lines[:min(most, len(lines))] {
			fmt.Fprintf(&out, "- %s\n", markdown.Code(line))
		}
		if len(lines) > most {
			fmt.Fprintf(&out, "- and %d more, with --json\n", len(lines)-most)
		}
	}
	var failures, resources []string
	for _, finding := range b.LastFailure {
		failures = append(failures, strings.TrimSuffix(finding.String()+"; fix: "+finding.Fix, "; fix: "))
	}
	for _, mapping := range b.Resources {
		resources = append(resources, mapping.Android+" -> "+mapping.Harmony)
	}
	if b.Unit.Status != ledger.Failed {
		list("Why", b.Unit.Reasons)
	}
	list("Last failure", failures)
	list("Contract", []string{b.Contract})
	list("Rules", b.Rules)
	list("Android (read only)", b.Android)
	list("HarmonyOS", b.Harmony)
	list("Needs", neighbourLines(b.Needs))
	list("Opens or hosts", neighbourLines(b.Opens))
	list("Android captures to match", b.Baselines)
	list("Resources, as mig convert names them", resources)
	return out.String() + skill.Markdown(b.Skills)
}
