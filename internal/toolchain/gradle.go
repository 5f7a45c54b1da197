package toolchain

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mig/device"
	"mig/device/screen"
	"mig/internal/diag"
	"mig/inventory/gradle"
)

const flavorFix = `set build.flavor in mig.json to the app's flavor, or to "module:flavor"`

// A gradleProject builds the debug APK of the variant that the scan reads.
type gradleProject struct {
	builder Builder
	project *gradle.Project
	gradlew string
}

func (b Builder) gradleProject() (project, error) {
	if b.Android == "" {
		return nil, diag.Inputf(`mig.json names no Android project; set "android", or build.apk`)
	}
	project, err := gradle.Load(b.Android, b.Settings.Flavor)
	if err != nil {
		return nil, err
	}
	if project.App == nil {
		return nil, diag.Inputf("%s has no application module; %s, or build.apk to a ready APK", b.relative(b.Android), flavorFix)
	}
	gradlew, err := b.Program(Gradle)
	return gradleProject{b, project, gradlew}, err
}

// summary is the task.
func (p gradleProject) summary() string {
	return strings.TrimSuffix(p.project.App.Name, ":") + ":assemble" + p.project.App.Variant()
}

func (p gradleProject) sources() sources {
	s := sources{root: p.builder.Android, skip: append([]string{p.builder.Root}, p.builder.Skip...)}
	for _, module := range p.project.Modules {
		for _, dir := range slices.Concat([]string{module.Dir}, module.Sources, module.Res, module.Assets) {
			s.also = append(s.also, filepath.Join(s.root, dir))
		}
	}
	return s
}

func (p gradleProject) lockFile() string {
	return filepath.Join(p.builder.Android, ".gradle", "mig.lock")
}

func (gradleProject) prepare(context.Context, *transcript) error { return nil }

func (p gradleProject) steps() []step {
	// A project that logs quietly would not say that it succeeded, and javac's
	// other languages reach mig in the console's legacy encoding.
	args := []string{"--console=plain", "--no-daemon", "-Dorg.gradle.logging.level=lifecycle", "-Duser.language=en"}
	for _, property := range p.builder.Settings.properties(p.builder.Settings.GradleProperties) {
		args = append(args, "-P"+property)
	}
	return []step{{Gradle, p.gradlew, append(args, p.summary()), p.builder.Android, thisHost().gradleEnv()}}
}

// apkMetadata is the Android plugin's output-metadata.json.
type apkMetadata struct {
	path          string
	ApplicationID string
	VariantName   string
	Elements      []apkElement
}

type apkElement struct{ Type, OutputFile string }

func (m apkMetadata) file(element apkElement) string {
	return filepath.Join(filepath.Dir(m.path), element.OutputFile)
}

func (p gradleProject) outputDir() string {
	return filepath.Join(p.builder.Android, p.project.App.Dir, "build", "outputs", "apk")
}

// variants returns the metadata of what the task builds. That is more than one variant
// where a plugin declares flavors that the scripts do not show.
func (p gradleProject) variants() (variants []apkMetadata) {
	names, _ := doublestar.Glob(os.DirFS(p.outputDir()), "**/output-metadata.json")
	for _, name := range names {
		metadata := apkMetadata{path: filepath.Join(p.outputDir(), name)}
		data, _ := os.ReadFile(metadata.path)
		variant := p.project.App.Variant()
		if json.Unmarshal(data, &metadata) == nil && (strings.EqualFold(metadata.VariantName, variant) || strings.HasSuffix(metadata.VariantName, variant)) {
			variants = append(variants, metadata)
		}
	}
	return variants
}

func (p gradleProject) outputs() (paths []string) {
	for _, metadata := range p.variants() {
		paths = append(paths, metadata.path)
		for _, element := range metadata.Elements {
			if path := metadata.file(element); contains(p.outputDir(), path) && isFile(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (p gradleProject) artifact() (device.App, []diag.Finding, error) {
	variants := p.variants()
	if len(variants) > 1 {
		var flavors []string
		for _, metadata := range variants {
			flavors = append(flavors, strings.TrimSuffix(metadata.VariantName, "Debug"))
		}
		return device.App{}, nil, diag.Inputf("Gradle built several flavors (%s); %s, or build.apk to one of the files", strings.Join(flavors, ", "), flavorFix)
	}
	missing := failuref(noArtifact, "if the build puts its APK elsewhere, name that file in build.apk in mig.json",
		"Gradle reported success, but wrote no APK with its output-metadata.json below %s", p.builder.relative(p.outputDir()))
	if len(variants) == 0 || len(variants[0].Elements) == 0 || variants[0].ApplicationID == "" {
		return device.App{}, nil, missing
	}
	metadata := variants[0]
	whole := slices.IndexFunc(metadata.Elements, func(element apkElement) bool { return element.Type != "ONE_OF_MANY" })
	if whole < 0 && len(metadata.Elements) > 1 {
		return device.App{}, nil, diag.Inputf("Gradle built only split APKs; set universalApk in the splits block, or build.apk in mig.json to the split for your device")
	}
	path := metadata.file(metadata.Elements[max(0, whole)])
	switch {
	case !isFile(path):
		return device.App{}, nil, missing
	case isUnsigned(path):
		return device.App{}, nil, diag.Environmentf("%s is not signed, so no device will install it; give the debug build type a signingConfig", p.builder.relative(path))
	case !isZip(path):
		return device.App{}, nil, damaged(p.builder.relative(path))
	}
	return device.App{Platform: screen.Android, ID: metadata.ApplicationID, Files: []string{path}}, nil, nil
}
