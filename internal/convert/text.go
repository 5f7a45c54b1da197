package convert

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"mig/inventory/res"
)

// The space flag is left out: "100% done" is prose far more often than a format.
var specifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%(?:%|(\d+\$|<)?([-#+0,(]*\d*)(\.\d+)?([tT][a-zA-Z]|[a-zA-Z]))`)
})

// harmonyText makes a decoded Android string fit for an element file.
func harmonyText(r *Resource, file string, e *res.Element, text string) string {
	if e.Styled() {
		r.lose(file, "markup such as <b> is dropped, and the text kept; style it with Span")
	}
	if strings.Contains(text, "%") && e.Attr("formatted") != "false" {
		text = harmonyFormat(r, file, text)
	}
	if strings.HasPrefix(text, "$") && strings.Contains(text, ":") {
		r.note(file, "an invisible U+2060 leads the text, which would otherwise be read as a reference")
		text = "\u2060" + text
	}
	return text
}

// harmonyFormat rewrites Java's format specifiers into HarmonyOS's %[n$][.p](d|s|f).
func harmonyFormat(r *Resource, file, text string) string {
	type argument struct {
		start, end int
		position   int
		form       string
	}
	var (
		arguments    []argument
		numbered     bool
		next, latest int
	)
	for _, m := range specifier().FindAllStringSubmatchIndex(text, -1) {
		group := func(i int) string { return text[max(0, m[2*i]):max(0, m[2*i+1])] }
		index, flags, precision, verb := group(1), group(2), group(3), group(4)
		word := text[strings.LastIndexAny(text[:m[0]], " \n")+1 : m[0]]
		switch {
		case verb == "":
			continue
		case verb == "n" && group(0) == "%n":
			arguments = append(arguments, argument{start: m[0], end: m[1]})
			continue
		// An escape in a URL, or a percent sign before a word.
		case index == "" && (strings.Contains(word, "://") && flags != "" || !strings.ContainsAny(verb[:1], "dsfS") && !isBareVerb(text[m[1]:], flags, verb)):
			continue
		case index == "":
			next++
			latest = next
		case index != "<":
			latest, _ = strconv.Atoi(strings.TrimSuffix(index, "$"))
		}
		numbered = numbered || index != ""
		form := verb
		if verb == "f" && len(precision) == 2 {
			form = precision + verb
			r.note(file, "$r ignores a precision such as %.1f; format it with resourceManager.getStringSync")
		} else if !strings.ContainsAny(verb[:1], "dsf") {
			form = "s"
		}
		if flags+precision+verb != form {
			r.lose(file, "HarmonyOS has no %"+flags+precision+verb+", which became %"+form+"; format the argument in code")
		}
		arguments = append(arguments, argument{m[0], m[1], max(1, latest), form})
	}

	var out strings.Builder
	at := 0
	for _, a := range arguments {
		out.WriteString(text[at:a.start])
		switch at = a.end; {
		case a.form == "":
			out.WriteByte('\n')
		case numbered: // $r stops where numbered and plain forms mix
			out.WriteString("%" + strconv.Itoa(a.position) + "$" + a.form)
		default:
			out.WriteString("%" + a.form)
		}
	}
	return out.String() + text[at:]
}

// isBareVerb tells the rarer conversions, as in "%x" and "%02x", from "50%off" and "%20b".
func isBareVerb(after, flags, verb string) bool {
	startsWord := after != "" && (after[0] >= 0x80 || 'a' <= after[0]|0x20 && after[0]|0x20 <= 'z')
	return !startsWord && (flags == "" && strings.ContainsAny(verb[:1], "bcxX") || strings.HasPrefix(flags, "0") && strings.EqualFold(verb, "x"))
}
