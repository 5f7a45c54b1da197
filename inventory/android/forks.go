package android

import (
	"slices"
	"strings"

	"mig/inventory/syntax"
)

// A walk takes every branch, so where pages share code it finds more ways than any one
// of them has. The forks on a way tell what a page does from what it only might do.

// forks returns the functions outside the unit's own class that come to a step's token under a condition.
// A handler's walk needs none, since it finds no way that its page's does not.
func (w *walk) forks(index, at int) (found []*symbol) {
	for ; index >= 0 && w.page == nil; index, at = w.steps[index].from, w.steps[index].at {
		s := &w.steps[index]
		if s.sheet == nil && s.in != nil && !s.in.isWithin(w.unit.symbol) && s.isConditional(s.code, at) {
			found = append(found, s.in)
		}
	}
	return found
}

func (s *symbol) isWithin(outer *symbol) bool {
	return s != nil && (s == outer || s.parent.isWithin(outer))
}

// isConditional reports whether a token is in a branch, or after one that returns.
func (f *file) isConditional(code syntax.Span, at int) bool {
	for i := code.From; i < at; i++ {
		condition, branch := f.branchAt(i)
		// Every caller means to get past a check for null.
		returns := strings.Contains(f.Text(branch), "return") && !strings.Contains(f.Text(condition), "== null")
		if branch.Has(at) || returns && !branch.Empty() && (f.Up(i) == 0 || f.Inside(f.Up(i)).Has(at)) {
			return true
		}
	}
	return false
}

// branchAt returns the code that a keyword or a ? makes conditional; none for any other token.
func (f *file) branchAt(i int) (condition, branch syntax.Span) {
	start := i + 1
	switch word := f.Word(i); {
	case word == "if", word == "switch", word == "when" && f.Kotlin:
		if f.Kind(start) == '(' {
			condition, start = f.Inside(start), f.Next(start)
		}
	case word == "else" && f.Word(start) != "if", f.Kind(i) == '?' && !f.Kotlin && f.Kind(i-1) != '<' && f.Kind(i-1) != ',':
	default:
		return condition, branch
	}
	if f.Kind(start) == '{' {
		return condition, span(start, f.Next(start))
	}
	return condition, span(start, f.StatementEnd(start))
}

// sharedForks returns the forks that are on the ways of more than one page.
func (s *scan) sharedForks() map[*symbol]bool {
	first, shared := map[*symbol]*unit{}, map[*symbol]bool{}
	for _, u := range s.units {
		if !u.page() {
			continue
		}
		for _, way := range u.ways {
			for _, fork := range way.forks {
				if first[fork] == nil {
					first[fork] = u
				}
				shared[fork] = first[fork] != u || shared[fork]
			}
		}
	}
	return shared
}

// mightOnlyOpen reports whether every way to a page passes a shared fork.
func (u *unit) mightOnlyOpen(to *unit, shared map[*symbol]bool) bool {
	return !slices.ContainsFunc(u.ways, func(way link) bool {
		return way.to == to && !slices.ContainsFunc(way.forks, func(fork *symbol) bool { return shared[fork] })
	})
}
