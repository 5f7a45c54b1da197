package res

import "strings"

// A RawEntry is an entry of a values file as it was written.
type RawEntry struct {
	Ref
	Text string
}

// SplitEntries cuts a plain file of strings, plurals and arrays into its entries
// without parsing it, which is enough to tell when a translation changes. It
// reports false for any other file, and for one whose entries refer to others.
func SplitEntries(text string) (entries []RawEntry, ok bool) {
	if strings.Contains(text, "<!DOCTYPE") || strings.Contains(text, "@string/") {
		return nil, false
	}
	for inside := false; ; {
		text = strings.TrimLeft(text, xmlSpace)
		tag, rest, closed := strings.Cut(text, ">")
		name, _, _ := strings.Cut(tag, " ")
		switch {
		case strings.HasPrefix(tag, "<!--"):
			_, rest, closed = strings.Cut(text[len("<!--"):], "-->")
		case name == "<?xml":
		case name == "<resources":
			inside = true
		case name == "</resources":
			return entries, inside && strings.TrimLeft(rest, xmlSpace) == ""
		case name == "<string", name == "<plurals", name == "<string-array":
			_, id, named := strings.Cut(tag, ` name="`)
			id, _, _ = strings.Cut(id, `"`)
			if !strings.HasSuffix(tag, "/") {
				_, rest, closed = strings.Cut(rest, closingTag(name))
			}
			closed = closed && named
			entries = append(entries, RawEntry{NewRef(strings.TrimPrefix(name[1:], "string-"), id), text[:len(text)-len(rest)]})
			// An entry that lacks its end, or has it spelled oddly, would swallow the next.
			if strings.Contains(entries[len(entries)-1].Text[1:], name+" ") {
				return nil, false
			}
		default:
			return nil, false
		}
		if !closed {
			return nil, false
		}
		text = rest
	}
}

func closingTag(opening string) string {
	if opening == "<string" {
		return "</string>" // spares the commonest an allocation
	}
	return "</" + opening[1:] + ">"
}
