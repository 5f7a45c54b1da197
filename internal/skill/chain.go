package skill

import (
	"slices"
	"strings"

	"mig/inventory"
)

// A chainer follows calls from file to file. It has no types, so it follows a
// call only where one function in the caller's file, or in those it uses, can be meant.
type chainer struct {
	*Codebase
	longest map[*function][]*function
}

// callChains returns, for each of some files, the longest chain that starts there.
func (c *Codebase) callChains(starts []string, most int) (chains [][]string) {
	const longestShown = 6
	walker := chainer{c, map[*function][]*function{}}
	shown := map[*function]bool{}
	for _, file := range starts {
		var best []*function
		for _, f := range c.outline(file).functions {
			if chain := walker.from(f); len(chain) > len(best) && !shown[f] {
				best = chain
			}
		}
		if len(best) < 2 || len(chains) == most {
			continue
		}
		var titles []string
		for _, f := range best[:min(longestShown, len(best))] {
			titles, shown[f] = append(titles, f.title()), true
		}
		chains = append(chains, titles)
	}
	return chains
}

// from names one function for each file that the chain passes through.
func (c chainer) from(f *function) []*function {
	if chain, known := c.longest[f]; known {
		return chain
	}
	c.longest[f] = nil // a call back to f ends the chain
	var rest []*function
	for _, called := range f.calls {
		next := c.resolve(f, called)
		if next == nil {
			continue
		}
		chain := c.from(next)
		if len(chain) > 0 && next.file == f.file {
			chain = chain[1:]
		}
		if len(chain) > len(rest) && !slices.ContainsFunc(chain, func(step *function) bool { return step.file == f.file }) {
			rest = chain
		}
	}
	c.longest[f] = append([]*function{f}, rest...)
	return c.longest[f]
}

func (c chainer) resolve(from *function, called call) (found *function) {
	if called.receiver == "" || called.receiver == "this." {
		i := slices.IndexFunc(c.outline(from.file).functions, func(f *function) bool { return f.name == called.name && (f.owner == from.owner || f.owner == "") })
		if i < 0 {
			return nil
		}
		return c.outline(from.file).functions[i]
	}
	if (Words{"log", "logger"}).firstIn(spaced(called.receiver)) != "" {
		return nil // every path ends in logging
	}
	for _, file := range c.graph().uses[from.file] {
		for _, f := range c.outline(file).functions {
			if f.name != called.name || !mayHold(called.receiver, f.owner) {
				continue
			}
			if found != nil && found.owner != f.owner {
				return nil
			}
			found = f
		}
	}
	return found
}

// mayHold reports whether a variable is named after a class, as viewModel or vm is after LoginViewModel.
func mayHold(receiver, class string) bool {
	words, classWords := inventory.Words(receiver), inventory.Words(class)
	if len(words) == 0 || len(classWords) == 0 {
		return false
	}
	last, initials := words[len(words)-1], ""
	for _, word := range classWords {
		initials += word[:1]
	}
	return slices.ContainsFunc(classWords, func(word string) bool { return strings.HasPrefix(word, last) && len(last) > 2 }) || len(last) > 1 && strings.HasSuffix(initials, last)
}
