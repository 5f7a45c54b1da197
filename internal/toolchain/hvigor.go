package toolchain

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/files"
)

const testTarget = "ohosTest"

// An hvigorProject builds the HAPs and HSPs of one product.
type hvigorProject struct {
	builder Builder
	product product
	hvigorw string
	env     []string
}

func (b Builder) hvigorProject(target Target) (project, error) {
	product, err := readProduct(b.Root, b.Settings.Product)
	if err != nil {
		return nil, err
	}
	if target == HarmonyTests {
		tests := filepath.Join(product.entry.dir, "src", testTarget)
		if !isDir(tests) {
			return nil, failuref("no-tests", "write Hypium tests in "+b.relative(tests), "the module %s has no tests that run on a device", product.entry.name)
		}
		product.entry.target = testTarget
		product.installed = []module{product.entry}
	}
	hvigorw, err := b.Program(Hvigorw)
	return hvigorProject{b, product, hvigorw, thisHost().hvigorEnv(hvigorw)}, err
}

func (p hvigorProject) summary() string {
	var modules []string
	for _, m := range p.product.installed {
		modules = append(modules, m.name)
	}
	return strings.Join(modules, ", ") + " of the product " + p.product.name
}

func (p hvigorProject) sources() sources {
	return sources{
		root: p.builder.Root,
		// Registering a phone rewrites the signing profile and nothing else.
		also: slices.Concat(p.product.dirs, p.product.signing),
		skip: slices.Concat([]string{p.builder.Android}, p.builder.Skip, p.product.generated),
	}
}

func (p hvigorProject) lockFile() string { return filepath.Join(p.builder.Root, ".hvigor", "mig.lock") }

// prepare runs ohpm, which is slow and may need the network, only when its files changed.
func (p hvigorProject) prepare(ctx context.Context, log *transcript) error {
	// The note lies among the packages, so deleting them deletes it.
	note := filepath.Join(p.builder.Root, "oh_modules", ".mig-installed")
	if last, _ := os.ReadFile(note); string(last) == p.packages() && !p.builder.Force {
		return nil
	}
	ohpm, err := p.builder.Program(Ohpm)
	if err != nil {
		return err
	}
	_ = os.Remove(note)
	if err := log.run(ctx, step{Ohpm, ohpm, []string{"install", "--all"}, p.builder.Root, p.env}); err != nil {
		return err
	}
	return files.Write(note, []byte(p.packages()))
}

// packages digests what ohpm reads: the package files, and the archives that they name.
func (p hvigorProject) packages() string {
	var all []byte
	for _, dir := range append([]string{p.builder.Root}, p.product.dirs...) {
		manifest, _ := files.ReadText(filepath.Join(dir, "oh-package.json5"))
		lock, _ := files.ReadText(filepath.Join(dir, "oh-package-lock.json5"))
		all = append(all, files.Digest(manifest)+files.Digest(lock)...)
		for _, word := range strings.FieldsFunc(string(manifest), func(r rune) bool { return r == '"' || r == '\'' }) {
			if strings.HasSuffix(word, ".har") || strings.HasSuffix(word, ".tgz") {
				archive, _ := os.ReadFile(thisHost().resolve(dir, strings.TrimPrefix(word, "file:")))
				all = append(all, files.Digest(archive)...)
			}
		}
	}
	return files.Digest(all)
}

func (p hvigorProject) steps() (steps []step) {
	for _, task := range []struct{ name, extension string }{{"assembleHsp", "hsp"}, {"assembleHap", "hap"}} {
		var modules []string
		for _, m := range p.product.installed {
			if m.extension() == task.extension {
				modules = append(modules, m.name+"@"+m.target)
			}
		}
		if len(modules) == 0 {
			continue
		}
		args := []string{task.name, "--mode", "module"}
		properties := []string{"module=" + strings.Join(modules, ","), "product=" + p.product.name, "buildMode=debug"}
		for _, property := range append(properties, p.builder.Settings.properties(p.builder.Settings.HvigorProperties)...) {
			args = append(args, "-p", property)
		}
		steps = append(steps, step{Hvigorw, p.hvigorw, append(args, "--no-daemon"), p.builder.Root, p.env})
	}
	return steps
}

func (p hvigorProject) outputDir(m module) string {
	return filepath.Join(m.dir, "build", p.product.name, "outputs", m.target)
}

// packagesOf goes by the extension alone, since a target can rename its output.
func (p hvigorProject) packagesOf(m module) (paths []string) {
	entries, _ := os.ReadDir(p.outputDir(m))
	for _, entry := range entries {
		if !entry.IsDir() && filepath.Ext(entry.Name()) == "."+m.extension() {
			paths = append(paths, filepath.Join(p.outputDir(m), entry.Name()))
		}
	}
	return paths
}

func (p hvigorProject) outputs() (paths []string) {
	for _, m := range p.product.installed {
		paths = append(paths, p.packagesOf(m)...)
	}
	return paths
}

func (p hvigorProject) artifact() (app device.App, warnings []diag.Finding, err error) {
	app = device.App{Platform: screen.Harmony, Entry: p.product.entry.ability}
	for _, m := range p.product.installed {
		path, err := p.packageOf(m)
		if err != nil {
			return app, nil, err
		}
		if isUnsigned(path) {
			warnings = []diag.Finding{unsignedWarning()}
		}
		// hvigorfile.ts can change the bundle name, and launching by the declared one
		// would then start an older install. The package itself has the last word.
		var manifest struct {
			App    struct{ BundleName string }
			Module struct{ Name string }
		}
		data, err := unzip(path, "module.json")
		if err != nil || json.Unmarshal(data, &manifest) != nil || manifest.App.BundleName == "" {
			return app, nil, damaged(p.builder.relative(path))
		}
		if m.name == p.product.entry.name {
			app.ID, app.Module = manifest.App.BundleName, manifest.Module.Name
		}
		app.Files = append(app.Files, path)
	}
	return app, warnings, nil
}

func unsignedWarning() diag.Finding {
	return diag.Finding{Rule: "unsigned", Severity: diag.Warning, File: profileFile, Fix: signingFix,
		Message: "the app is not signed: an emulator will install it, but no phone"}
}

// packageOf picks a module's output. Signing leaves the unsigned package beside the signed one.
func (p hvigorProject) packageOf(m module) (string, error) {
	paths := p.packagesOf(m)
	if signed := slices.DeleteFunc(slices.Clone(paths), isUnsigned); len(signed) > 0 {
		paths = signed
	}
	if len(paths) != 1 {
		return "", failuref(noArtifact, "check that nothing moves the outputs or builds at the same time", "hvigor reported success, but wrote %d %s files in %s where one is due",
			len(paths), strings.ToUpper(m.extension()), p.builder.relative(p.outputDir(m)))
	}
	return paths[0], nil
}
