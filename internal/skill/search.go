package skill

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"mig/inventory"
	"mig/inventory/cache"
)

// A Reach says how far a change to a file is felt.
type Reach int

// The reaches, the widest first.
const (
	Shared Reach = iota
	Logic
	UI
)

// A Spot is a place in the code that a task seems to be about.
type Spot struct {
	File, Method string
	Module       string // its folder
	Reach        Reach
}

// Search returns the few files, of those given, whose names, texts and comments fit a task best.
func (c *Codebase) Search(ctx context.Context, task string, paths []string) ([]Spot, error) {
	const most = 5
	type file struct {
		path        string
		name, words termSet
		score       float64
	}
	list, err := cache.Map(ctx, paths, func(name string) *file {
		o := c.outline(name)
		texts := slices.Concat(o.names, o.chinese, c.textsOf(name))
		for _, f := range o.functions {
			texts = append(texts, f.name)
		}
		return &file{path: name, name: c.bilingual(stemOf(name)), words: newTermSet(texts...)}
	})
	if err != nil {
		return nil, err
	}
	rarity := map[uint32]float64{}
	for _, t := range distinctTerms(task) {
		sum := t.sum()
		holders := slices.DeleteFunc(slices.Clone(list), func(f *file) bool { return !f.name.has(sum) && !f.words.has(sum) })
		rarity[sum] = math.Log(1 + float64(len(list))/float64(1+len(holders)))
		for _, f := range holders {
			if f.score += rarity[sum] / math.Log(10+float64(f.words.size())); f.name.has(sum) {
				f.score += rarity[sum] / 2
			}
		}
	}
	slices.SortStableFunc(list, func(a, b *file) int { return cmp.Compare(b.score, a.score) })
	var spots []Spot
	for _, f := range list[:min(most, len(list))] {
		if f.score > 0.55*list[0].score {
			spots = append(spots, Spot{c.inRepository(f.path), c.bestMethod(f.path, task, rarity), c.inRepository(c.moduleOf(f.path)), c.reachOf(f.path)})
		}
	}
	return spots, nil
}

func (c *Codebase) bilingual(name string) termSet {
	return newTermSet(append(c.inChinese(inventory.Words(name)), name)...)
}

// bestMethod falls back on the file's first name.
func (c *Codebase) bestMethod(file, task string, rarity map[uint32]float64) string {
	o, terms, top := c.outline(file), distinctTerms(task), 0.0
	best := append(slices.Clone(o.names), stemOf(file))[0]
	for _, f := range o.functions {
		name, text, score := c.bilingual(f.name), newTermSet(f.text), 0.0
		for _, t := range terms {
			if name.has(t.sum()) {
				score += rarity[t.sum()]
			}
			if text.has(t.sum()) {
				score += rarity[t.sum()]
			}
		}
		if score > top {
			best, top = f.title(), score
		}
	}
	return best
}

func (c *Codebase) reachOf(file string) Reach {
	name, module := spaced(stemOf(file)), spaced(c.moduleOf(file)+" "+path.Base(path.Dir(file)))
	isShown := func(unit inventory.Unit) bool {
		return !slices.ContainsFunc(c.App.Features, func(feature inventory.Unit) bool { return feature.ID == unit.ID })
	}
	switch {
	case Words{"core", "common", "lib", "library", "base", "util", "sdk", "network", "net"}.firstIn(module) != "":
		return Shared
	case strings.Contains(name, spaced("ViewModel")):
		return Logic
	case slices.ContainsFunc(c.graph().units[file], isShown), Words{"view", "page", "screen", "activity", "fragment", "adapter", "dialog"}.firstIn(name) != "":
		return UI
	}
	return Logic
}
