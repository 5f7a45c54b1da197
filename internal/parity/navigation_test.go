package parity

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mig/internal/diag"
	"mig/inventory"
)

func opens(id string) inventory.Fact {
	return inventory.Fact{Kind: inventory.Navigation, Name: id, Value: string(inventory.Opens)}
}

func TestOnlyACertainLackIsAnError(t *testing.T) {
	maybe := opens("cart")
	maybe.Maybe = true
	for name, c := range map[string]struct {
		android inventory.Fact
		port    string // what the port opens
		host    string // what its host opens
		want    diag.Severity
	}{
		"a paired page":                        {opens("cart"), "", "", diag.Error},
		"in a shared branch":                   {maybe, "", "", diag.Warning},
		"which the host opens":                 {opens("cart"), "", "cart", diag.Warning},
		"while the host opens another":         {opens("cart"), "", "editor", diag.Error},
		"an unpaired page":                     {opens("crop-image"), "", "", diag.Error},
		"and the port opens an unpaired one":   {opens("crop-image"), "editor", "", diag.Warning},
		"and the port opens a placeholder":     {opens("crop-image"), "soon", "", diag.Error},
		"and the port opens another's port":    {opens("crop-image"), "cart", "", diag.Error},
		"and the port opens a namesake's port": {opens("guest-cart"), "cart", "", diag.Warning},
		"and the port opens a like dialog":     {opens("crop-image"), "image-dialog", "", diag.Warning},
		"and the port opens another dialog":    {opens("guest-cart"), "image-dialog", "", diag.Error},
		"a frame whose content is opened":      {opens("frame"), "cart", "", ""},
		"a frame whose content is not":         {opens("frame"), "", "", diag.Error},
	} {
		feed := inventory.Unit{ID: "feed", Facts: []inventory.Fact{c.android}}
		port := inventory.Unit{ID: "feed", Kind: inventory.Tab, File: "feed"}
		if c.port != "" {
			port.Facts = []inventory.Fact{opens(c.port)}
		}
		inv := &inventory.Inventory{
			Android: &inventory.App{Pages: []inventory.Unit{feed, {ID: "cart"}, {ID: "crop-image"}, {ID: "guest-cart"},
				{ID: "frame", Facts: []inventory.Fact{{Kind: inventory.Navigation, Name: "cart", Value: string(inventory.Hosts)}}}}},
			Harmony: &inventory.App{
				Pages: []inventory.Unit{port, {ID: "cart", Symbol: "Basket", Kind: inventory.Page}, {ID: "editor", Kind: inventory.Page},
					{ID: "soon", Kind: inventory.Page, Stub: true}, {ID: "image-dialog", Symbol: "ImageDialog", Kind: inventory.Dialog}},
				Edges: []inventory.Edge{{From: "home", To: "feed", Kind: inventory.Hosts}, {From: "home", To: c.host, Kind: inventory.Opens}},
			},
			Pairs: []inventory.Pair{{Android: "cart", Harmony: "cart", Confidence: 1}},
		}
		var found diag.Severity
		for _, finding := range Check(inv, feed, []string{"feed"}) {
			found += finding.Severity
		}
		assert.Equal(t, c.want, found, name)
	}
}
