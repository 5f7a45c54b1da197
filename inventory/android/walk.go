package android

import (
	"cmp"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// A step is a stretch of code, or a sheet, that a walk came to.
type step struct {
	passage
	in    *symbol // the declaration that the code is, or is in
	self  *symbol // the class of this, as far as known
	sheet *sheet

	from, at  int   // the step that led here, or -1, and the token there
	distance  int   // how many classes that draw nothing lie on the way
	component *unit // the first one on the way
	remote    bool  // it prepares a notification, shortcut or widget, whose taps are not the page's
}

// A walk finds the code that can run for a unit. Calls through a base class or an
// interface go to the classes that the walk itself has come across.
type walk struct {
	*scan
	unit  *unit
	steps []step
	// page is the walk of the whole unit, when this one is of a single handler.
	page *walk
	// passed are the arguments that a handler's walk came to through a parameter.
	passed []passage

	// Code nearer the unit is taken first, and code inside components last.
	queues  *queues
	seen    map[*symbol]bool
	sheets  map[res.Ref]bool
	heirs   map[*symbol][]*symbol // the classes come across, by each ancestor
	virtual map[*symbol][]virtualCall
	open    []virtualCall
	touched []touch
}

// queues are empty between walks, so the walks of one unit share them.
type queues [2 * (dataReach + 1)]struct {
	steps []step
	taken int
}

func (q *queues) pop() (step, bool) {
	for rank := range q {
		if queue := &q[rank]; queue.taken < len(queue.steps) {
			s := queue.steps[queue.taken]
			if queue.taken++; queue.taken == len(queue.steps) {
				queue.steps, queue.taken = queue.steps[:0], 0
			}
			return s, true
		}
	}
	return step{}, false
}

type virtualCall struct {
	ref
	from int
}

// A touch is the use of another unit.
type touch struct {
	unit *unit
	from int
}

func (s *scan) newWalk(u *unit, q *queues) *walk {
	return &walk{scan: s, unit: u, queues: q, seen: map[*symbol]bool{}, sheets: map[res.Ref]bool{}, heirs: map[*symbol][]*symbol{}, virtual: map[*symbol][]virtualCall{}}
}

func (s *scan) walkUnit(u *unit) *walk {
	w, start := s.newWalk(u, &queues{}), step{from: -1}
	switch symbol := u.symbol; {
	case u.entries != nil:
		for _, entry := range u.entries {
			if entry.self != nil {
				w.meet(entry.self)
			}
			w.visit(entry.function, entry.self, start)
		}
	case symbol == nil:
	case symbol.IsType():
		w.instantiate(symbol, start)
	default:
		for _, overload := range symbol.overloads() {
			w.visit(overload, symbol.parent, start)
		}
	}
	for _, entrance := range u.entrances {
		start.passage, start.in = entrance, entrance.symbolAt(entrance.code.From)
		start.self = start.in.class()
		w.push(start)
	}
	for _, d := range u.declared {
		for _, data := range d.element.Named("meta-data") {
			if ref, ok := res.ParseRef(data.Attr("android:resource")); ok && u.Kind == inventory.Widget {
				w.unfold(ref, step{from: -1})
			}
		}
	}
	w.run()
	return w
}

func (w *walk) push(s step) {
	if rank := s.distance; rank <= dataReach {
		if s.component != nil {
			rank += dataReach + 1
		}
		w.queues[rank].steps = append(w.queues[rank].steps, s)
	}
}

func (w *walk) run() {
	for {
		s, ok := w.queues.pop()
		if !ok && len(w.open) == 0 {
			return
		} else if !ok {
			w.guess()
			continue
		}
		if s.sheet == nil && s.in != nil && s.code == s.in.Span {
			if w.seen[s.in] {
				continue
			}
			w.seen[s.in] = true
		}
		w.steps = append(w.steps, s)
		w.expand(len(w.steps) - 1)
	}
}

// next is a step that follows from another, at one of its tokens.
func (w *walk) next(from, at int) step {
	s := &w.steps[from]
	return step{from: from, at: at, distance: s.distance, component: s.component, remote: s.remote}
}

// owns reports whether a token of a step is the step's own, and not in the registration of another page.
func (s *step) owns(token int) bool {
	if len(s.holes) == 0 {
		return true
	}
	h := s.holeAt(token)
	return h == nil || h.code.From <= s.code.From
}

func (w *walk) expand(index int) {
	s := w.steps[index]
	if s.sheet != nil {
		for _, r := range s.sheet.calls {
			w.follow(r, index)
		}
		for _, ref := range s.sheet.includes {
			w.unfold(ref, w.next(index, 0))
		}
		return
	}
	for _, r := range within(s.refs, s.code) {
		if s.owns(r.at) {
			w.follow(r, index)
		}
	}
	if w.page != nil || s.distance > textReach || s.remote && w.unit.page() {
		return
	}
	for _, m := range within(s.marks, s.code) {
		if m.kind == resourceMark && hasSheet(m.value) && s.owns(m.at) {
			w.unfold(res.Ref{Type: m.value, Name: m.name}, w.next(index, m.at))
		}
	}
}

func (w *walk) unfold(ref res.Ref, s step) {
	if w.sheets[ref] {
		return
	}
	w.sheets[ref] = true
	if s.sheet = w.sheet(ref, cmp.Or(w.unit.theme, w.theme)); s.sheet != nil {
		w.push(s)
	}
}

func (w *walk) follow(r ref, from int) {
	to, s := r.to, w.next(from, r.at)
	if r.how == parameter {
		w.followArgument(r, from)
		return
	}
	if owner := cmp.Or(to.unit, to.class().nativeUnit()); owner != nil && owner != w.unit && (r.how != named || owner.component()) {
		w.touched = append(w.touched, touch{owner, from})
	}
	if u := to.unit; to.leads != nil || u != nil && u != w.unit && !u.component() && u.Kind != inventory.Native {
		return
	}
	self := w.steps[from].self
	switch {
	case to.IsType() && r.how == named && to.role != modelRole, to.Kind == syntax.InterfaceDecl, to.Kind == syntax.ObjectDecl && to.Supers == nil:
		if !to.abstract() {
			w.meet(to)
		}
	case to.IsType():
		w.instantiate(to, w.away(s, to))
	case r.on == nil:
		w.visit(to, to.parent, w.away(s, to))
	case r.how == calledOnSuper:
		w.visit(to, self, s)
	case r.how == calledOnSelf:
		if self == nil || !slices.Contains(self.lineage, r.on) {
			self = r.on
			if own := w.unit.symbol; own != nil && slices.Contains(own.lineage, r.on) {
				self = own // from an inner class
			}
		}
		w.dispatch(to, self, s)
	default:
		w.callOn(virtualCall{r, from})
	}
}

func (s *symbol) nativeUnit() *unit {
	if s != nil && s.unit != nil && s.unit.Kind == inventory.Native {
		return s.unit
	}
	return nil
}

// away moves a step to a declaration, which may be one class further from the unit or inside a component.
func (w *walk) away(s step, to *symbol) step {
	class := to.class()
	owner := to.unit
	if owner == nil && class != nil && !to.static {
		owner = class.unit
	}
	if owner != nil && owner != w.unit && owner.component() && s.component == nil {
		s.component = owner
	}
	from := &w.steps[s.from]
	switch {
	case owner != nil && owner != w.unit && owner.page():
		s.distance += textReach + 1 // another page's texts are not this one's
	case to.free():
	case from.file == to.file && (class == nil || class.role != modelRole || from.in.class() == class):
	default:
		s.distance++
	}
	return s
}

func (w *walk) visit(to, self *symbol, s step) {
	if w.beyond(to, s) || w.seen[to] {
		return
	}
	s.passage, s.in, s.self = passage{to.file, to.Span}, to, self
	if s.remote = s.remote || to.remote; w.page == nil || s.distance <= edgeReach || !s.reads() {
		w.push(s)
	}
}

// beyond reports whether a visit can find nothing. Of a component's code a unit takes only the edges.
func (w *walk) beyond(to *symbol, s step) bool {
	limits := w.unitHorizon
	if w.page != nil || s.component != nil {
		limits = w.gestureHorizon
	}
	return s.distance > int(limits[to.index]) || s.component != nil && s.distance > edgeReach
}

// dispatch visits what a class has for a member, which may be an override.
func (w *walk) dispatch(member, class *symbol, s step) {
	for _, c := range class.lineage {
		found := false
		for _, own := range c.members[member.Name] {
			if own == member || c != member.parent && len(own.Params) == len(member.Params) && !own.IsType() && !own.static {
				w.visit(own, class, s)
				found = found || !own.Body.Empty()
			}
		}
		if found {
			return
		}
	}
	w.visit(member, class, s)
}

func (w *walk) callOn(c virtualCall) {
	on, s := c.on, w.next(c.from, c.at)
	if w.beyond(c.to, s) || slices.ContainsFunc(w.virtual[on], func(earlier virtualCall) bool {
		return earlier.to == c.to && w.steps[earlier.from].distance <= s.distance
	}) {
		return
	}
	w.virtual[on] = append(w.virtual[on], c)
	heirs := w.heirs[on]
	if w.page != nil {
		heirs = w.page.heirs[on]
	}
	for _, class := range heirs {
		w.callAs(c, class)
	}
	if len(heirs) == 0 {
		w.open = append(w.open, c)
	}
}

func (w *walk) callAs(c virtualCall, class *symbol) {
	other := func(class *symbol) bool { return class.isPage() && class.unit != w.unit }
	own := w.unit.symbol != nil && slices.Contains(w.unit.symbol.lineage, class)
	if (class.role == fragmentRole || class.role == dialogRole) && c.to.Kind == syntax.FunctionDecl && !own && (other(class) || slices.ContainsFunc(class.heirs, other)) {
		return // what that page then does is its own; an activity, though, acts for the fragments in it
	}
	w.dispatch(c.to, class, w.away(w.next(c.from, c.at), class))
}

// guess settles the calls on types of which the walk met no class.
func (w *walk) guess() {
	open := w.open
	w.open = nil
	for _, c := range open {
		if len(w.heirs[c.on]) > 0 && w.page == nil {
			continue
		}
		if w.callAs(c, c.on); !hasSuffix(c.on.Name, "Listener", "Callback", "Observer") {
			for _, class := range c.on.injectable() {
				w.callAs(c, class)
			}
		}
	}
}

// injectable returns the classes that an injector or a service locator may supply for
// a type. One with many implementations is rather a listener, which its user names.
func (s *symbol) injectable() (classes []*symbol) {
	const few = 3
	for _, class := range s.heirs {
		if !s.abstract() || len(classes) > few {
			return nil
		}
		if !class.abstract() && !hasPrefix(class.Name, "Fake", "Mock", "Preview", "Test") {
			classes = append(classes, class)
		}
	}
	if len(classes) > few {
		return nil
	}
	return slices.DeleteFunc(classes, func(class *symbol) bool { return class.role.draws() || class.role == modelRole || class.leads != nil })
}

// meet notes that there may be an instance of a class, and repeats on it the calls made so far.
func (w *walk) meet(class *symbol) {
	if w.page != nil || slices.Contains(w.heirs[class], class) {
		return
	}
	for _, ancestor := range class.lineage {
		w.heirs[ancestor] = append(w.heirs[ancestor], class)
		for _, c := range w.virtual[ancestor] {
			w.callAs(c, class)
		}
	}
}

// instantiate visits what runs without the project calling it: constructors, and the methods that a framework calls.
func (w *walk) instantiate(class *symbol, s step) {
	if !class.abstract() {
		w.meet(class)
	}
	// What a far class sets up for itself says nothing about the unit.
	if s.distance > edgeReach || w.beyond(class, s) || w.seen[class] {
		return
	}
	w.seen[class] = true
	whole := class == w.unit.symbol || class.role.draws() && w.page == nil
	for _, c := range class.lineage {
		header := s
		header.passage, header.in, header.self = passage{c.file, span(c.NameAt, c.header().To)}, c, class
		if header.code == c.Span {
			header.code.From++
		}
		w.push(header)
		for _, member := range c.children {
			switch {
			case member.IsType() || member.static && c.Kind != syntax.ObjectDecl:
			case member.Kind == syntax.InitDecl, whole && c == class:
				w.visit(member, class, s)
			case member.callback():
				w.dispatch(member, class, s)
			}
		}
	}
}

// callback reports whether a library calls the member: it overrides nothing in the project, or subscribes to events.
func (s *symbol) callback() bool {
	if s.Annotated("Subscribe", "OnClick", "JavascriptInterface", "Autowired") {
		return true
	}
	if !s.Is(syntax.IsOverride) && (s.file.Kotlin || !strings.HasPrefix(s.Name, "on") || s.Kind != syntax.FunctionDecl) {
		return false
	}
	return !slices.ContainsFunc(s.parent.lineage[1:], func(ancestor *symbol) bool { return ancestor.members[s.Name] != nil })
}

// followArgument goes from a callback parameter to what the callers pass for it.
// A page's own walk needs that only above its registration, where it never goes.
func (w *walk) followArgument(r ref, from int) {
	s := &w.steps[from]
	if !s.Kotlin || w.page == nil && s.code == r.to.Span {
		return
	}
	name := s.Word(r.at)
	isCallback := func(p syntax.JVMParam) bool {
		return p.Name == name && strings.Contains(s.Text(p.Type), "->") && !strings.Contains(s.Text(p.Type), "@Composable")
	}
	if !slices.ContainsFunc(r.to.Params, isCallback) {
		return
	}
	for _, c := range w.callers[r.to] {
		f := c.from.file
		if h := f.holeAt(c.at); h != nil && h.page != w.unit && r.to.isPage() ||
			w.page != nil && h == nil && !w.page.seen[c.from] && w.page.seen[r.to] {
			continue // another page's call
		}
		argument := passage{f, f.argumentFor(c.at, r.to.Params, name)}
		if !argument.code.Empty() && !slices.Contains(w.passed, argument) {
			w.passed = append(w.passed, argument)
			next := w.next(from, r.at)
			next.passage, next.in, next.self = argument, c.from, c.from.class()
			w.push(next)
		}
	}
}

// walkHandler finds the code that one gesture runs.
func (w *walk) walkHandler(h handler) *walk {
	inner := w.newWalk(w.unit, w.queues)
	inner.page = w
	start := w.steps[h.step]
	start.from, start.component = -1, nil
	if start.code = h.code; start.sheet != nil {
		start.sheet = &sheet{calls: h.methods}
	}
	inner.push(start)
	inner.run()
	return inner
}
