// Package inventory owns the description of two code bases that the scanners
// produce, and links the two: pairs, the order of work and the platform risks.
//
// Paths are slash-separated and relative to their app's root. Lists are sorted.
package inventory

// An Inventory describes an Android app, its HarmonyOS twin, and how they relate.
type Inventory struct {
	Android *App `json:"android"`
	Harmony *App `json:"harmony"`
	// Pairs lead to HarmonyOS pages, tabs and dialogs; ComponentPairs to the other units.
	Pairs          []Pair `json:"pairs"`
	ComponentPairs []Pair `json:"component_pairs"`
	// Order holds the id of every Android unit, in the order of work.
	Order []string `json:"order"`
	// Cycles are the groups of Android units that need each other, and so are ported together.
	Cycles [][]string `json:"cycles,omitempty"`
}

// An App is what one scanner found. A side that was not scanned is an empty App.
type App struct {
	ID      string   `json:"id,omitempty"` // application id or bundle name
	Modules []Module `json:"modules"`

	// Unit ids are unique across these three lists, and safe as file names.
	Pages      []Unit `json:"pages"`
	Components []Unit `json:"components"`
	Features   []Unit `json:"features"`

	Edges []Edge `json:"edges"`
	// Facts are about the app as a whole: declared permissions and dependencies.
	Facts []Fact `json:"facts"`
	// Resources counts the resources of each type.
	Resources map[string]int `json:"resources,omitempty"`

	// Sources is the dependency graph behind Closure.
	Sources map[string]Source `json:"-"`
	// Shared names the sources that can change any unit: the entry ability or the
	// Application class, the app's theme, and the dependency declarations.
	Shared []string `json:"-"`
}

// A Module is a Gradle or hvigor module.
type Module struct {
	Name string `json:"name"`
	Dir  string `json:"dir"`
	Kind string `json:"kind"` // application, library; entry, feature, shared, har
}

// A Kind says what a unit is in its own platform's terms.
type Kind string

// The kinds of page, then of component, then of feature.
const (
	Activity Kind = "activity"
	Fragment Kind = "fragment"
	Compose  Kind = "compose"
	Page     Kind = "page"
	Tab      Kind = "tab"
	Dialog   Kind = "dialog"

	View       Kind = "view"
	Composable Kind = "composable"
	Component  Kind = "component"

	Logic    Kind = "logic"
	Service  Kind = "service"
	Receiver Kind = "receiver"
	Provider Kind = "provider"
	Worker   Kind = "worker"
	Widget   Kind = "widget"
	Native   Kind = "native"
	Ability  Kind = "ability"
)

// A Unit is something to migrate, or on the HarmonyOS side something migrated.
type Unit struct {
	ID     string `json:"id"`
	Symbol string `json:"symbol"`
	Kind   Kind   `json:"kind"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Module string `json:"module,omitempty"`
	// Class is the qualified name that the system starts it by, if there is one.
	Class    string   `json:"class,omitempty"`
	Aliases  []string `json:"aliases,omitempty"` // other symbols that stand for the same page
	Routes   []string `json:"routes,omitempty"`
	Entry    bool     `json:"entry,omitempty"` // the app opens on it
	Exported bool     `json:"exported,omitempty"`
	// Doc is the start of the comment above it.
	Doc string `json:"-"`
	// Stub marks a HarmonyOS placeholder.
	Stub bool `json:"stub"`
	// Roots are the sources that its dependency set starts from.
	Roots []string `json:"-"`
	// Files are the ones to read to migrate it, most important first.
	Files []string `json:"files,omitempty"`
	// Uses holds the ids of the components and features that it needs.
	Uses  []string `json:"uses,omitempty"`
	Facts []Fact   `json:"facts,omitempty"`
}

// An EdgeKind says how one page leads to another.
type EdgeKind string

// The kinds of edge.
const (
	Opens EdgeKind = "opens"
	Hosts EdgeKind = "hosts"
)

// An Edge leads from one page to another, by id.
type Edge struct {
	From string   `json:"from"`
	To   string   `json:"to"`
	Kind EdgeKind `json:"kind"`
	// TapID or TapText names the element whose tap follows the edge, where known.
	TapID   string `json:"tap_id,omitempty"`
	TapText string `json:"tap_text,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
}

// A Pair says that a HarmonyOS unit is the port of an Android one.
type Pair struct {
	Android    string   `json:"android"`
	Harmony    string   `json:"harmony"`
	Confidence float64  `json:"confidence"`
	Evidence   []string `json:"evidence,omitempty"`
}
