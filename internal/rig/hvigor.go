package rig

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/files"
	"mig/internal/rig/app"
	"mig/internal/rig/bake"
)

// An hvigorRun assembles HAPs or HSPs.
type hvigorRun struct {
	*invocation
	fault   BuildFault
	profile bake.Profile
	product string
}

func (r *Rig) hvigor(in *invocation) {
	if slices.Contains(in.args, "--version") || slices.Contains(in.args, "-v") {
		in.print("5.8.2\n")
		return
	}
	fault, goesOn := r.builders["hvigorw"].begin(in)
	if !goesOn {
		return
	}
	properties := map[string]string{}
	for _, arg := range in.args {
		key, value, _ := strings.Cut(arg, "=")
		properties[key] = value
	}
	h := hvigorRun{in, fault, bake.HarmonyProfile(in.dir), cmp.Or(properties["product"], "default")}
	_, hasProduct := h.profile.Products[h.product]
	switch {
	case fault == MissingSDK:
		h.failed("00303217 Configuration Error\nError Message: Invalid value of 'DEVECO_SDK_HOME' in the system environment path.")
	case len(h.profile.Modules) == 0:
		h.failed("00304004 Not Found\nError Message: Hvigor config file %s does not exist.", in.abs("hvigor/hvigor-config.json5"))
	case !hasProduct:
		h.failed("00303038 Configuration Error\nError Message: Can not find product '%s' in build-profile.json5.", h.product)
	default:
		h.assemble(properties["module"])
	}
	if len(h.profile.Modules) > 0 {
		_ = files.Write(in.abs(".hvigor/outputs/build-logs/build.log"), slices.Concat(in.stdout.Bytes(), in.stderr.Bytes()))
	}
}

func (h hvigorRun) failed(format string, args ...any) {
	h.fail(255, "> hvigor ERROR: %s\n\n> hvigor ERROR: BUILD FAILED in 1 s 630 ms ", fmt.Sprintf(format, args...))
}

// assemble builds the modules that the task is for, out of "a@default,b@default" or all.
func (h hvigorRun) assemble(wanted string) {
	built := 0
	for _, module := range h.profile.Modules {
		task := map[string]string{"entry": "assembleHap", "feature": "assembleHap", "shared": "assembleHsp"}[module.Type]
		for target := range strings.SplitSeq(cmp.Or(wanted, module.Name), ",") {
			name, target, _ := strings.Cut(target, "@")
			if name != module.Name || task == "" || !slices.Contains(h.args, task) && !slices.Contains(h.args, "assembleApp") {
				continue
			}
			if built++; !h.build(module, cmp.Or(target, "default")) {
				return
			}
		}
	}
	switch {
	case built == 0:
		h.failed("00306054 Specification Limit Violation\nError Message: Task '%s' was not found in the project.", cmp.Or(h.operands(0)...))
	case h.fault == FailsWithZero:
		h.failed("Failed :entry:default@SignHap... ")
		h.exit = 0
	default:
		h.print("> hvigor BUILD SUCCESSFUL in 1 s 240 ms \n")
		if h.fault == FailsSilently {
			h.exit = 1
		}
	}
}

func (h hvigorRun) build(module bake.Module, target string) bool {
	step := fmt.Sprintf(":%s:%s@", module.Name, target)
	sourceSet := "main"
	if target == "ohosTest" {
		sourceSet = target
	}
	program, problems := bake.Harmony(h.dir, module, sourceSet)
	h.print("> hvigor Finished %sPreBuild... after 41 ms \n", step)
	switch {
	case len(problems) > 0:
		h.failed("Failed %sCompileArkTS... \n> hvigor ERROR: ArkTS Compiler Error\n%s", step, h.describe(problems))
	case h.fault == MissingJava:
		h.failed("Failed %sPackageHap... \n> hvigor ERROR: spawn java ENOENT", step)
	case h.fault == HostDiskFull:
		h.failed("Failed %sPackageHap... \n> hvigor ERROR: ENOSPC: no space left on device, write", step)
	case h.fault == StaleArtifact:
		h.print("> hvigor UP-TO-DATE %sPackageHap... \n", step)
	default:
		h.print("> hvigor Finished %sCompileArkTS... after 812 ms \n", step)
		if err := h.write(module, target, program); err != nil {
			h.failed("Failed %sPackageHap... \n> hvigor ERROR: %v", step, err)
		}
	}
	return h.exit == 0
}

func (h hvigorRun) describe(problems []bake.Problem) string {
	var log strings.Builder
	for i, problem := range problems {
		place := fmt.Sprintf("%s:%d:%d", filepath.ToSlash(h.abs(problem.File)), max(1, problem.Line), max(1, problem.Column))
		code := cmp.Or(map[bake.Cause]int{bake.Resource: 10903329, bake.AnyType: 10605008, bake.VarWord: 10605005}[problem.Cause], 10505001)
		if h.fault == OldFormat {
			fmt.Fprintf(&log, "\x1b[31m%d ERROR: \x1b[31mArkTS:ERROR File: %s\n %s\n\x1b[39m\n", i+1, place, problem.Message)
		} else {
			fmt.Fprintf(&log, "\x1b[31m%d ERROR: \x1b[31m%d ArkTS Compiler Error\nError Message: %s At File: %s\n\x1b[39m\n\x1b[39m\n", i+1, code, problem.Message, place)
		}
	}
	// The real total is one too many, too.
	return fmt.Sprintf("%s\x1b[31mCOMPILE RESULT:FAIL {ERROR:%d}\x1b[39m", log.String(), len(problems)+1)
}

func (h hvigorRun) write(module bake.Module, target string, program *app.Program) error {
	extension, signed := "hap", h.profile.Products[h.product] && h.fault != Unsigned
	if module.Type == "shared" {
		extension = "hsp"
	}
	for _, other := range h.profile.Modules {
		if other.Type == "shared" && module.Type == "entry" {
			program.Needs = append(program.Needs, other.Name)
		}
	}
	manifest := fmt.Appendf(nil, `{"app":{"bundleName":%q,"versionCode":1000000,"debug":true},"module":{"name":%q,"type":%q,"mainElement":%q}}`,
		program.ID, program.Module, module.Type, program.Entry)
	states := []string{"unsigned", "signed"}
	if !signed {
		states = states[:1]
		h.fail(0, "> hvigor WARN: Will skip sign 'hos_hap'. No signingConfigs profile is configured in current project.")
	}
	dir, name := filepath.Join(h.dir, module.Dir, "build", h.product), ""
	for _, state := range states {
		name, program.Signed = fmt.Sprintf("%s-%s-%s.%s", module.Name, target, state, extension), state == "signed"
		packed, err := program.Pack(app.Entry{Name: "module.json", Content: manifest})
		if err == nil {
			err = files.Write(filepath.Join(dir, "outputs", target, name), packed)
		}
		if err != nil {
			return err
		}
	}
	metadata := fmt.Appendf(nil, `[{"%sName":%q,"deviceTypes":["phone"],"isSigned":%t,"dependRemoteHsps":[]}]`, extension, name, signed)
	return files.Write(filepath.Join(dir, "intermediates", "hap_metadata", target, "output_metadata.json"), metadata)
}

func (r *Rig) ohpm(in *invocation) {
	if in.arg(0) != "install" {
		in.print("5.0.8\n")
		return
	}
	switch fault, goesOn := r.builders["ohpm"].begin(in); {
	case !goesOn:
	case fault != "":
		in.fail(1, "ohpm ERROR: NOTFOUND package '@ohos/hypium@1.0.19' not found from all the registries\nohpm ERROR: Install failed")
	case os.MkdirAll(in.abs("oh_modules"), 0o755) != nil:
		in.fail(1, "ohpm ERROR: Install failed")
	default:
		in.print("install completed in 0s 412ms\n")
	}
}
