package inventory

// A role is a place in the navigation graph that ports keep, whatever they name it.
type role int

const (
	noRole role = iota
	// shellRole is where the app starts, if that only holds the navigation.
	shellRole
	// homeRole is the page with tabs that is nearest to the start.
	homeRole
)

// hosting lists, for each page, the pages that it hosts, without its dialogs.
func hosting(app *App) map[string][]*Unit {
	byID, hosted := map[string]*Unit{}, map[string][]*Unit{}
	for i := range app.Pages {
		byID[app.Pages[i].ID] = &app.Pages[i]
	}
	for _, edge := range app.Edges {
		if to := byID[edge.To]; edge.Kind == Hosts && to != nil && to.Kind != Dialog {
			hosted[edge.From] = append(hosted[edge.From], to)
		}
	}
	return hosted
}

func roles(app *App) map[string]role {
	found, hosted, depth := map[string]role{}, hosting(app), depths(app)
	nearest, best := "", 0
	for _, page := range app.Pages {
		tabs, destinations := 0, 0
		for _, inner := range hosted[page.ID] {
			if page.Kind == Activity && inner.Kind == Compose {
				destinations++
			} else {
				tabs++
			}
		}
		if page.Entry && (destinations > 0 || page.Kind == Page) {
			found[page.ID] = shellRole
		}
		steps, reached := depth[page.ID]
		if score := tabs + 100*(3-steps); reached && tabs > 1 && steps < 3 && score > best {
			nearest, best = page.ID, score
		}
	}
	// Where the tabs are made in a way that the scan cannot follow, the usual name has to do.
	for _, page := range app.Pages {
		if nearest == "" && found[page.ID] == noRole && ShortID(page.Symbol) == "main" {
			nearest = page.ID
		}
	}
	found[nearest] = homeRole
	return found
}

// thinHosts maps an Activity that shows one Fragment to that Fragment, and back.
func thinHosts(android *App) map[string]string {
	hosted, hosts, twin := hosting(android), map[*Unit]int{}, map[string]string{}
	for _, inside := range hosted {
		for _, inner := range inside {
			hosts[inner]++
		}
	}
	for _, page := range android.Pages {
		if inside := hosted[page.ID]; page.Kind == Activity && len(inside) == 1 && hosts[inside[0]] == 1 && inside[0].Kind == Fragment {
			twin[page.ID], twin[inside[0].ID] = inside[0].ID, page.ID
		}
	}
	return twin
}
