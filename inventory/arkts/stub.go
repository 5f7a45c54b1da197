package arkts

import (
	"path"
	"slices"
	"strings"

	"mig/inventory"
)

// isStub reports whether a page is only a stand-in: a generated skeleton, or one
// that shows nothing but a few fixed words and reacts to nothing.
func (l *linker) isStub(page *symbol) bool {
	if page.file.isSkeleton() {
		return true
	}
	var (
		texts, others, handlers int
		admits, leads, skeletal bool
	)
	reach([]*symbol{page}, func(s *symbol) (inner []*symbol) {
		leads = leads || len(s.Routers)+len(s.Registrations) > 0 || s.opensPage()
		for _, fact := range s.Facts {
			admits = admits || fact.FakeSign() == inventory.Placeholder
			leads = leads || fact.Key() == "state:dialog" // a page may be only the window of a dialog
			if fact.Kind == inventory.Click {
				handlers++
			}
		}
		for _, v := range s.Views {
			used := l.viewed(s.file, v)
			// Where a page was there already, its skeleton is generated beside it.
			skeletal = skeletal || used != nil && !used.unit.isScreen() && used.file.isSkeleton() && path.Dir(used.file.path) == path.Dir(page.file.path)
			switch {
			case strings.HasSuffix(v.Name, "Navigation"):
				leads = true
			// What wraps content, and a title bar, are the same on a finished page.
			case v.Wraps, strings.LastIndex(v.Name, ".") == len("this") && strings.HasPrefix(v.Name, "this."), isLayout(v.Name), hasWord(v.Name, "bar", "header", "toolbar"):
			case used != nil && hasWord(v.Name, "placeholder", "soon", "stub"):
				admits = true
			case used != nil:
				inner = append(inner, used)
			case v.Name == "Text" && v.Fixed:
				texts++
			default:
				others++
			}
		}
		return inner
	})
	if skeletal {
		return true
	}
	if admits {
		return texts+others <= 3 && handlers <= 1
	}
	return texts <= 2 && others == 0 && handlers == 0 && !leads
}

// isLayout holds for what shows nothing unless it has children.
func isLayout(name string) bool {
	return slices.Contains([]string{"Column", "Row", "Stack", "Flex", "Scroll", "RelativeContainer", "Blank", "Divider", "NavDestination",
		"List", "Grid", "GridRow", "WaterFlow", "Swiper", "Tabs"}, name)
}
