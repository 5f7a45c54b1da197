package android

import (
	"slices"
	"strings"

	"mig/inventory/syntax"
)

// A role is what the platform makes of a class.
type role uint8

const (
	plainRole role = iota
	activityRole
	fragmentRole
	dialogRole
	viewRole
	adapterRole // also a view holder
	modelRole   // a ViewModel
	workerRole
)

// draws reports whether a class of this role is part of what a page shows.
func (r role) draws() bool { return r >= activityRole && r <= adapterRole }

func hasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// roleOf goes by the class's ancestors outside the project. Where a library's base
// has a name that says nothing, it goes by what the class overrides and is called.
func roleOf(s *symbol) role {
	if s.Kind != syntax.ClassDecl {
		return plainRole
	}
	extendsUnknown := false
	for _, class := range s.lineage {
		for _, base := range class.outside {
			if r := roleByName(base); r != plainRole {
				return r
			}
			extendsUnknown = extendsUnknown || class.Kind == syntax.ClassDecl && strings.Contains(base, "Base")
		}
	}
	// A dialog may be no more than a builder that extends another dialog's.
	if s.Name == "Builder" && s.parent != nil && len(s.supers) > 0 && roleByName(s.parent.Name) == dialogRole {
		return dialogRole
	}
	switch created := s.member("onCreateView"); {
	case len(created) > 0 && len(created[0].Params) == 3 && created[0].Is(syntax.IsOverride):
		return fragmentRole
	case extendsUnknown:
		return roleByName(s.Name)
	}
	return plainRole
}

func roleByName(name string) role {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(name, "0123456789"), "Compat"), "Base")
	switch {
	case hasSuffix(name, "Dialog", "DialogFragment", "BottomSheet", "BottomSheetFragment", "PopupWindow", "PopupView", "Popup"):
		return dialogRole
	case hasSuffix(name, "Activity"):
		return activityRole
	case hasSuffix(name, "Fragment"):
		return fragmentRole
	case hasSuffix(name, "ViewModel"):
		return modelRole
	case hasSuffix(name, "Worker"):
		return workerRole
	case hasSuffix(name, "TypeAdapter", "JsonAdapter", "SyncAdapter", "ListenerAdapter"), name == "IView", name == "MvpView":
	case hasSuffix(name, "Adapter", "Holder", "ItemProvider", "ItemBinder", "ViewBinder", "BindableItem", "AbstractItem", "AdapterDelegate"):
		return adapterRole
	case hasSuffix(name, "View", "Layout", "ViewGroup", "Button", "EditText", "Bar", "Toolbar", "ViewPager", "Switch", "CheckBox",
		"Spinner", "Chip", "Preference", "ViewAnimator", "ViewFlipper"):
		return viewRole
	}
	return plainRole
}
