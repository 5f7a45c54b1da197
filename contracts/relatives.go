package contracts

import (
	"slices"

	"mig/inventory"
)

// GuestsOf returns the pages with all that they host, at any depth.
func GuestsOf(app *inventory.App, pages ...string) []string {
	return spread(pages, func(page string) (guests []string) {
		for _, edge := range app.Edges {
			if isHosting(edge) && edge.From == page {
				guests = append(guests, edge.To)
			}
		}
		return guests
	})
}

// HostsOf returns the pages with all that they are shown in or, as dialogs, over.
func HostsOf(app *inventory.App, pages ...string) []string {
	return spreadBack(app, pages, func(edge inventory.Edge) bool {
		page, _ := app.Unit(edge.To)
		return isHosting(edge) || page.Kind == inventory.Dialog
	})
}

func isHosting(edge inventory.Edge) bool { return edge.Kind == inventory.Hosts }

func spreadBack(app *inventory.App, pages []string, along func(inventory.Edge) bool) []string {
	return spread(pages, func(page string) (sources []string) {
		for _, edge := range app.Edges {
			if edge.To == page && along(edge) {
				sources = append(sources, edge.From)
			}
		}
		return sources
	})
}

// Users holds, for each component and feature, the units that use it themselves.
type Users map[string][]string

// UsersIn indexes an app.
func UsersIn(app *inventory.App) Users {
	users := Users{}
	for _, unit := range app.Units() {
		for _, used := range unit.Uses {
			users[used] = append(users[used], unit.ID)
		}
	}
	return users
}

// Of returns the units that use one, the nearest first.
func (u Users) Of(id string) []string {
	return spread([]string{id}, func(id string) []string { return u[id] })[1:]
}

func spread(start []string, next func(id string) []string) []string {
	found := slices.Clone(start)
	for i := 0; i < len(found); i++ {
		for _, id := range next(found[i]) {
			if !slices.Contains(found, id) {
				found = append(found, id)
			}
		}
	}
	return found
}
