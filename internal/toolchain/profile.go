package toolchain

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/inventory/syntax"
)

const profileFile = "build-profile.json5"

// A product is what a HarmonyOS project's build-profile.json5 says of one product.
type product struct {
	name string
	// signing lists the certificate, profile and key store. It is empty without signing.
	signing []string
	dirs    []string // of all the project's modules
	// generated are the files that hvigor writes among the sources of libraries.
	generated []string
	entry     module
	// installed are the modules that become a HAP or an HSP, the entry among them.
	installed []module
}

// A module is one target of a HarmonyOS module.
type module struct {
	name, target, dir string
	kind              string // entry, feature, shared or har
	ability           string
	deviceTypes       []string
}

func (m module) extension() string {
	if m.kind == "shared" {
		return "hsp"
	}
	return "hap"
}

func readProduct(root, name string) (product, error) {
	path := filepath.Join(root, profileFile)
	if !isFile(path) {
		return product{}, diag.Inputf("%s has no %s, so it is no HarmonyOS project; create one with mig scaffold or DevEco Studio", root, profileFile)
	}
	profile, err := readJSON5(path)
	if err != nil {
		return product{}, err
	}
	products := profile.Get("app", "products").List()
	p := product{name: cmp.Or(name, "default")}
	chosen := named(products, p.name)
	if chosen == nil && (name != "" || len(products) > 0) {
		var known []string
		for _, other := range products {
			known = append(known, other.Get("name").Text())
		}
		return p, diag.Inputf("%s has no product %q; set build.product in mig.json to one of: %s", profileFile, p.name, strings.Join(known, ", "))
	}
	material := named(profile.Get("app", "signingConfigs").List(), chosen.Get("signingConfig").Text()).Get("material")
	for _, key := range []string{"certpath", "profile", "storeFile"} {
		if file := material.Get(key).Text(); file != "" {
			p.signing = append(p.signing, thisHost().resolve(root, file))
		}
	}

	var modules []module
	for _, listed := range profile.Get("modules").List() {
		m := module{name: listed.Get("name").Text(), target: targetOf(listed, p.name), dir: thisHost().resolve(root, listed.Get("srcPath").Text())}
		p.dirs = append(p.dirs, m.dir)
		if m.target == "" {
			continue
		}
		if err := m.readManifest(); err != nil {
			return p, err
		}
		if m.kind == "har" {
			p.generated = append(p.generated, filepath.Join(m.dir, "BuildProfile.ets"))
		}
		modules = append(modules, m)
	}
	return p, p.choose(modules, path)
}

// choose takes the modules for a phone from a project that may serve a watch too.
func (p *product) choose(modules []module, profile string) error {
	entries := slices.DeleteFunc(slices.Clone(modules), func(m module) bool { return m.kind != "entry" })
	if len(entries) == 0 {
		return failure{located(buildFailed, profile, "", "", `no module of type "entry" applies to the product `+p.name)}
	}
	p.entry = entries[max(0, slices.IndexFunc(entries, module.fitsPhone))]
	for _, m := range modules {
		beside := (m.kind == "feature" || m.kind == "shared") && (m.fitsPhone() || !p.entry.fitsPhone())
		if beside || m.name == p.entry.name {
			p.installed = append(p.installed, m)
		}
	}
	return nil
}

func (m module) fitsPhone() bool {
	return len(m.deviceTypes) == 0 || slices.Contains(m.deviceTypes, "phone") || slices.Contains(m.deviceTypes, "default")
}

// targetOf returns the module's target that belongs to a product, or "".
func targetOf(listed *syntax.Value, product string) string {
	targets := listed.Get("targets").List()
	if len(targets) == 0 {
		return "default"
	}
	for _, target := range targets {
		name, products := target.Get("name").Text(), texts(target.Get("applyToProducts"))
		if name != testTarget && (slices.Contains(products, product) || len(products) == 0 && product == "default") {
			return name
		}
	}
	return ""
}

func (m *module) readManifest() error {
	manifest, err := readJSON5(filepath.Join(m.dir, "src", "main", "module.json5"))
	manifest = manifest.Get("module")
	m.kind, m.deviceTypes = manifest.Get("type").Text(), texts(manifest.Get("deviceTypes"))
	m.ability = manifest.Get("mainElement").Text()
	if abilities := manifest.Get("abilities").List(); named(abilities, m.ability) == nil && len(abilities) > 0 {
		m.ability = abilities[0].Get("name").Text()
	}
	return err
}

// readJSON5 reads a file of the user's project. A fault in it is the user's code.
func readJSON5(path string) (*syntax.Value, error) {
	text, err := files.ReadText(path)
	if err != nil {
		return nil, failure{located(buildFailed, path, "", "", "the project needs this file, and it cannot be read")}
	}
	value, err := syntax.ParseJSON5(text)
	if fault, ok := errors.AsType[*syntax.JSON5Error](err); ok {
		return nil, failure{{Rule: buildFailed, Severity: diag.Error, File: path, Line: fault.Line, Column: fault.Column, Message: fault.Message}}
	}
	return value, err
}

func named(list []*syntax.Value, name string) *syntax.Value {
	for _, item := range list {
		if item.Get("name").Text() == name {
			return item
		}
	}
	return nil
}

func texts(list *syntax.Value) (all []string) {
	for _, item := range list.List() {
		all = append(all, item.Text())
	}
	return all
}
