package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mig/internal/diag"
	"mig/internal/files"
	"mig/internal/proc"
)

// Inspect says what a build of a target would run, and runs nothing. A missing SDK or
// Java is only a warning, since a wrapper script may know where they are.
func (b Builder) Inspect(target Target) (summary string, warnings []diag.Finding, err error) {
	if err := b.Settings.Check(); err != nil {
		return "", nil, err
	}
	if target == AndroidApp && b.Settings.APK != "" {
		app, err := b.describeAPK()
		return app.ID + " from " + b.Settings.APK, nil, err
	}
	project, err := b.project(target)
	if err == nil && target != AndroidApp {
		_, err = b.Program(Ohpm)
	}
	if err != nil {
		return "", nil, err
	}
	steps := project.steps()
	last := steps[len(steps)-1]
	warn := func(message, fix string) {
		warnings = append(warnings, diag.Finding{Severity: diag.Warning, Message: message, Fix: fix})
	}
	sdk := []string{"DEVECO_SDK_HOME", "OHOS_BASE_SDK_HOME", "HOS_SDK_HOME"}
	if target == AndroidApp {
		sdk = []string{"ANDROID_HOME", "ANDROID_SDK_ROOT"}
	}
	if !last.hasDir(sdk...) && !last.hasLocalSDK() {
		warn("no SDK was found for "+string(last.tool), "install it, and set "+sdk[0]+" to its folder")
	}
	if _, onPath := proc.Find("java"); !onPath && !last.hasDir("JAVA_HOME") {
		warn("no Java was found for "+string(last.tool), "install a JDK, and set JAVA_HOME")
	}
	return project.summary() + " with " + b.relative(last.program), warnings, nil
}

// hasDir reports whether one of the step's environment variables names a folder.
func (s step) hasDir(keys ...string) bool {
	return slices.ContainsFunc(append(os.Environ(), s.env...), func(entry string) bool {
		key, value, _ := strings.Cut(entry, "=")
		return slices.Contains(keys, key) && isDir(value)
	})
}

func (s step) hasLocalSDK() bool {
	text, _ := files.ReadText(filepath.Join(s.dir, "local.properties"))
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(line, "=")
		value = strings.NewReplacer(`\\`, `\`, `\`, "").Replace(strings.TrimSpace(value))
		if key = strings.TrimSpace(key); (key == "sdk.dir" || key == "hwsdk.dir") && isDir(value) {
			return true
		}
	}
	return false
}

// expiryNotice is about as long as an unattended run lasts.
const expiryNotice = 7 * 24 * time.Hour

// InspectSigning checks that the HarmonyOS product can be signed, now and for the next days.
func (b Builder) InspectSigning(now time.Time) (summary string, findings []diag.Finding, err error) {
	product, err := readProduct(b.Root, b.Settings.Product)
	if err != nil {
		return "", nil, err
	}
	if len(product.signing) == 0 {
		return "not configured", []diag.Finding{unsignedWarning()}, nil
	}
	add := func(severity diag.Severity, format string, args ...any) {
		findings = append(findings, diag.Finding{Severity: severity, File: profileFile, Message: fmt.Sprintf(format, args...), Fix: signingFix})
	}
	// A profile is signed JSON, which stands readable in its envelope.
	notAfter := regexp.MustCompile(`"not-after"\s*:\s*(\d+)`)
	for _, path := range product.signing {
		content, err := files.Read(path, files.MaxText)
		if err != nil {
			add(diag.Error, "the signing file %s cannot be read", b.relative(path))
		}
		if match := notAfter.FindSubmatch(content); match != nil {
			seconds, _ := strconv.ParseInt(string(match[1]), 10, 64)
			switch end := time.Unix(seconds, 0).UTC(); {
			case end.Before(now):
				add(diag.Error, "the signing profile expired on %s", end.Format(time.DateOnly))
			case end.Before(now.Add(expiryNotice)):
				add(diag.Warning, "the signing profile expires on %s", end.Format(time.DateOnly))
			}
		}
	}
	return "configured for the product " + product.name, findings, nil
}
