package lint

import (
	"bytes"
	"slices"
	"strings"
)

func kotlinRiskRules() []rule {
	return []rule{
		neverReleased(on("call_expression"), checkKotlinReleases),
		outlivedContext(on("property_declaration", "class_parameter"), checkKotlinHolder),
		uiOffMainThread(on("call_expression", "assignment"), func(p *pass, n *node) {
			if touchesView(n) && runsInBackground(n) {
				p.report(n).Fix = "wrap it in withContext(Dispatchers.Main) { … } or runOnUiThread { … }"
			}
		}),
		{name: "unscoped-coroutine", warn: true,
			doc: "the coroutine has no scope that could cancel it", fix: "launch it in `lifecycleScope`, `viewModelScope` or a scope that you keep and cancel",
			on: on("call_expression"), check: when(func(_ *pass, n *node) bool {
				call := kotlinCallOf(n)
				if call.name != "launch" && call.name != "async" || n.Parent.Is("call_expression") {
					return false
				}
				scope := kotlinCallOf(call.receiver)
				fresh := scope.name == "MainScope" || scope.name == "CoroutineScope" && isBareDispatcher(scope.arguments)
				// A job that is kept can be cancelled.
				return (fresh || call.receiver.Text() == "GlobalScope") && n.Parent.Is("statements", "control_structure_body")
			})},
	}
}

// mayHaveKotlinRisk saves parsing most files: no rule fires without one of these words.
func mayHaveKotlinRisk(text []byte) bool {
	return slices.ContainsFunc([]string{"Activity", "Fragment", "Service", "View", "Layout", "Dialog", "Button", "EditText", "CheckBox", "ProgressBar", "Toolbar",
		"GlobalScope", "MainScope", "Dispatchers.", "hread"}, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

func isBareDispatcher(arguments *node) bool {
	return strings.Contains(arguments.Text(), "Dispatchers.") && !strings.Contains(arguments.Text(), "+")
}

// releasesOf lists the calls that end what a call starts, the usual one first.
func releasesOf(call kotlinCall) []string {
	switch call.name {
	case "registerReceiver":
		if call.arguments.NamedChild(0).Text() != "null" { // null only reads a sticky broadcast
			return []string{"unregisterReceiver"}
		}
	case "registerListener", "registerContentObserver", "registerNetworkCallback", "bindService":
		return []string{"un" + call.name}
	case "registerDefaultNetworkCallback":
		return []string{"unregisterNetworkCallback"}
	case "observeForever":
		return []string{"removeObserver"}
	case "requestLocationUpdates":
		return []string{"removeUpdates", "removeLocationUpdates"}
	case "scheduleAtFixedRate", "scheduleWithFixedDelay", "fixedRateTimer":
		return []string{"cancel", "shutdown", "shutdownNow"}
	case "register":
		if strings.HasPrefix(call.receiver.Text(), "EventBus.") {
			return []string{"unregister"}
		}
	case "subscribe":
		if strings.Contains(call.receiver.Text(), ".interval(") && !strings.Contains(call.receiver.Text(), ".take") && !strings.Contains(call.receiver.Text(), "ifecycle") {
			return []string{"dispose", "clear", "autoDispose"}
		}
	}
	return nil
}

func checkKotlinReleases(p *pass, n *node) {
	call := kotlinCallOf(n)
	releases := releasesOf(call)
	if releases != nil && !n.Parent.Is("call_expression") && !p.mentions(releases...) &&
		extends(n.Enclosing("class_declaration"), "Activity", "Fragment", "Service", "ViewModel", "View", "Layout", "Dialog") {
		p.reportf(n, "%s has no %s in this file", call.name, releases[0]).Fix = "call " + releases[0] + " in the matching onStop, onDestroy or onCleared"
	}
}

func checkKotlinHolder(p *pass, n *node) {
	variable, owner := n, n.Parent.Parent
	if n.Is("property_declaration") {
		variable = n.First("variable_declaration")
	}
	isMember := n.Parent.Is("class_body", "primary_constructor")
	outlives := n.Parent.Is("source_file") || isMember && (owner.Is("object_declaration", "companion_object") || extends(owner, "ViewModel"))
	if !outlives || n.First("binding_pattern_kind") == nil || !hasBackingField(n) {
		return
	}
	name, kind := variable.First("simple_identifier").Text(), kotlinType(variable)
	if kind != "Context" && !isViewType(kind) && !endsInAny(kind, "Activity", "Fragment") {
		return
	}
	// A Context is harmless unless it is seen to be an Activity.
	holdsPage := kind != "Context"
	for assignment := range p.tree.Root.All() {
		if !assignment.Is("assignment") || !endsInAny("."+assignment.NamedChild(0).Text(), "."+name) {
			continue
		}
		value := assignment.NamedChild(1)
		if assignment.First("null") != nil {
			return
		}
		holdsPage = holdsPage || value.Is("this_expression") && extends(value.Enclosing("class_declaration"), "Activity") ||
			value.Is("simple_identifier") && strings.HasSuffix(kotlinVariableType(value, value.Text()), "Activity")
	}
	if holdsPage {
		p.reportf(variable, "%s outlives the %s that it holds", name, kind)
	}
}

func hasBackingField(property *node) bool {
	// The grammar puts a getter on a line of its own beside its property.
	siblings := property.Parent.Children
	next := siblings[min(len(siblings)-1, slices.Index(siblings, property)+1)]
	return property.First("getter", "property_delegate") == nil && !next.Is("getter")
}

func touchesView(n *node) bool {
	if n.Is("assignment") {
		target := n.NamedChild(0).Text()
		dot := strings.LastIndexByte(target, '.')
		return dot > 0 && isView(n, target[:dot]) &&
			slices.Contains([]string{"text", "visibility", "isVisible", "isGone", "isEnabled", "isChecked", "isRefreshing", "adapter"}, target[dot+1:])
	}
	switch call := kotlinCallOf(n); call.name {
	case "makeText":
		return call.receiver.Text() == "Toast"
	case "notifyDataSetChanged", "notifyItemChanged", "notifyItemInserted", "notifyItemRemoved":
		return true
	case "setText", "setVisibility", "setImageBitmap", "setImageResource", "setImageDrawable", "addView", "removeAllViews", "loadUrl":
		return isView(n, call.receiver.Text())
	}
	return false
}

func isView(at *node, expression string) bool {
	expression = strings.TrimRight(expression, "?!")
	first, _, dotted := strings.Cut(expression, ".")
	return dotted && endsInAny(strings.TrimRight(first, "?!"), "binding", "Binding") ||
		strings.HasPrefix(expression, "findViewById") || isViewType(kotlinVariableType(at, expression))
}

// runsInBackground goes by the nearest lambda that decides a thread. Any that it
// does not know may be a callback on the main thread, which ends the search.
func runsInBackground(n *node) bool {
	for {
		if n = n.Enclosing("lambda_literal", "function_declaration", "anonymous_function"); !n.Is("lambda_literal") {
			return false
		}
		call := kotlinCallOf(n.Enclosing("call_expression"))
		switch dispatcher := call.arguments.Text(); call.name {
		case "let", "also", "apply", "run", "with", "forEach", "use", "runCatching":
		case "thread", "Thread":
			return true
		case "launch", "async", "withContext":
			return strings.Contains(dispatcher, "Dispatchers.IO") || strings.Contains(dispatcher, "Dispatchers.Default") ||
				dispatcher == "" && (call.receiver.Text() == "GlobalScope" || strings.Contains(call.receiver.Text(), "(Dispatchers.IO"))
		default:
			return false
		}
	}
}
