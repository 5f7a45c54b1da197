package phone

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"mig/internal/rig/app"
)

// aa exits 0 whatever happens, as does bm.
func (c *call) aa() {
	switch c.arg(0) {
	case "start":
		if code := c.aaStart(); code == "" {
			c.say("start ability successfully.")
		} else {
			c.say("error: failed to start ability.\nError Code:%s  Error Message:%s", code, cmp.Or(map[string]string{
				"10104001": "The specified ability does not exist", "10103601": "The specified bundleName does not exist.",
				"10103001": "Failed to verify the visibility of the target ability", "10103101": "Failed to find a matching application for implicit launch.",
				"10106102": "The device screen is locked during the application launch, unlock screen failed.", "10106101": "Another ability is being started.",
			}[code], "Internal error."))
		}
	case "force-stop":
		c.stop(c.arg(1))
		c.say("%s", when(c.installed[c.arg(1)] != nil, "force stop process successfully.", "error: failed to force stop process."))
	case "dump":
		c.aaDump()
	case "test":
		c.aaTest()
	default:
		c.say("usage: aa <command> <options>")
	}
}

// aaStart returns the code of its failure.
func (c *call) aaStart() string {
	bundle, ability, uri := c.value("-b"), c.value("-a"), c.value("-U")
	if code, refused := c.chance(RefuseLaunch); refused {
		return cmp.Or(code, "10104001")
	}
	if c.is(Locked) || c.asleep {
		return "10106102"
	}
	for id, installed := range c.installed {
		program := installed.entry()
		page := program.Page(linked(program, uri))
		switch {
		case bundle != "" && bundle != id, ability == "" && page == nil:
			continue
		case ability != "" && ability != program.Entry, len(program.Pages) == 0, c.has("-m") && c.value("-m") != program.Module:
			return "10104001"
		}
		c.launch(program, cmp.Or(page, program.Pages[0]), c.pairs("--ps", "--pi", "--pb"))
		return ""
	}
	return when(ability == "", "10103101", "10104001")
}

func (c *call) aaDump() {
	c.say("User ID #100\n  current mission lists:{")
	mission := func(number int, bundle string) {
		c.say("    Mission ID #%d  mission name #[#%s:entry:EntryAbility]  lockedState #0  mission affinity #[]\n      AbilityRecord ID #%[1]d\n        app name [%[2]s]\n"+
			"        main name [EntryAbility]\n        bundle name [%[2]s]\n        ability type [PAGE]\n        state #%s  start time [261181964]\n        app state #%[3]s",
			number, bundle, when(bundle == c.frontApp(), "FOREGROUND", "BACKGROUND"))
	}
	if c.process != nil {
		mission(368, c.process.program.ID)
		if front := c.frontApp(); front != c.process.program.ID && front != c.systemUI() {
			mission(369, front)
		}
	}
	c.say(" }")
}

func (c *call) aaTest() {
	installed := c.installed[c.value("-b")]
	if installed == nil || installed.modules[c.value("-m")] == nil {
		c.say("error: failed to start user test.\nerror: get bundle info failed.")
		return
	}
	wanted := strings.Split(c.pairs("-s")["class"], ",")
	tests := slices.DeleteFunc(slices.Clone(installed.modules[c.value("-m")].Tests), func(t app.Test) bool {
		return wanted[0] != "" && !slices.Contains(wanted, t.Suite) && !slices.Contains(wanted, t.Suite+"#"+t.Name)
	})
	if c.strikes(NoTests) {
		tests = nil
	}
	failures, failAll := 0, c.strikes(TestFails)
	c.say("start ability successfully.")
	for i, test := range tests {
		report := func(stream string, code int) {
			for _, status := range []string{"class=" + test.Suite, fmt.Sprint("current=", i+1), "id=JS", fmt.Sprint("numtests=", len(tests)), "stream=" + stream, "test=" + test.Name} {
				c.say("OHOS_REPORT_STATUS: %s", status)
			}
			c.say("OHOS_REPORT_STATUS_CODE: %d\n", code)
		}
		failure := cmp.Or(test.Failure, when(failAll, "expect 1 equals 0", ""))
		failures += when(failure == "", 0, 1)
		report("", 1)
		report(failure, when(failure == "", 0, -2))
	}
	c.say("OHOS_REPORT_RESULT: stream=Tests run: %d, Failure: %d, Error: 0, Pass: %d, Ignore: 0\nOHOS_REPORT_CODE: %d\n", len(tests), failures, len(tests)-failures, when(failures == 0, 0, -1))
	c.say("TestFinished-ResultCode: 0\nTestFinished-ResultMsg: your test finished!!!\nuser test finished.")
}

func (c *call) bm() {
	bundle := c.value("-n")
	installed := c.installed[bundle]
	switch {
	case c.arg(0) == "install":
		c.say("%s", c.installBundle(c.filesUnder(c.value("-p"))))
	case c.arg(0) == "uninstall":
		c.say("%s", when(c.uninstall(bundle), "uninstall bundle successfully.", "error: failed to uninstall bundle.\ncode:9568386\nerror: uninstall missing installed bundle."))
	case c.arg(0) == "clean" && installed != nil:
		c.stop(bundle)
		c.say("clean bundle %s files successfully.", when(c.has("-c"), "cache", "data"))
	case c.arg(0) == "clean":
		c.say("error: failed to clean bundle data files.")
	case c.arg(0) == "get":
		c.say("udid of current device is :\n%064X", c.Serial[max(0, len(c.Serial)-32):])
	case c.arg(0) == "dump" && c.has("-a"):
		c.say("ID: 100:\n\t%s", strings.Join(append(slices.Sorted(maps.Keys(c.installed)), c.systemUI()), "\n\t"))
	case c.arg(0) == "dump" && installed != nil:
		var modules []string
		for _, name := range slices.Sorted(maps.Keys(installed.modules)) {
			modules = append(modules, fmt.Sprintf(`{"mainAbility": %q, "mainElementName": %[1]q, "moduleName": %q}`, installed.modules[name].Entry, name))
		}
		c.say("%s:\n{\n    \"entryModuleName\": %q,\n    \"hapModuleInfos\": [%s],\n    \"name\": %[1]q,\n    \"updateTime\": %[4]d\n}",
			bundle, installed.entry().Module, strings.Join(modules, ", "), 1799064000000+installed.number)
	case c.arg(0) == "dump":
		c.say("error: failed to get information and the parameters may be wrong.")
	default:
		c.say("usage: bm <command> <options>")
	}
}

// filesUnder reads a file, or those of a folder.
func (p *Phone) filesUnder(name string) (contents [][]byte) {
	if content, err := p.read(name); err == nil {
		return [][]byte{content}
	}
	entries, _ := p.files.ReadDir(key(name))
	for _, entry := range entries {
		if extension := path.Ext(entry.Name()); extension == ".hap" || extension == ".hsp" {
			contents = append(contents, p.filesUnder(path.Join(name, entry.Name()))...)
		}
	}
	return contents
}

// InstallBundle does what one `bm install` does with a set of HAPs and HSPs, and returns its output.
func (p *Phone) InstallBundle(packages [][]byte) string {
	defer p.lock()()
	return p.installBundle(packages)
}

func (p *Phone) installBundle(packages [][]byte) string {
	modules, code := p.checkBundle(packages)
	if code == "" {
		p.install(modules...)
		return "install bundle successfully."
	}
	return fmt.Sprintf("error: failed to install bundle.\ncode:%s\nerror: %s.", code, cmp.Or(map[string]string{
		"9568320": "no signature file", "9568332": "install sign info inconsistent", "9568329": "verify signature failed",
		"9568423": "the device is unauthorized", "9568263": "install version downgrade", "9568278": "install version code not same",
		"9568305": "dependent module does not exist", "9568289": "install failed due to grant request permissions failed",
		"9568347": "install parse native so failed", "9568288": "install failed due to insufficient disk memory",
		"9568269": "install file path invalid", "9568402": "release bundle can not be installed",
	}[code], "install internal error"))
}

func (p *Phone) checkBundle(packages [][]byte) (modules []*app.Program, code string) {
	if code, refused := p.chance(RefuseInstall); refused {
		return nil, cmp.Or(code, "9568320")
	}
	if p.is(DiskFull) {
		return nil, "9568288"
	}
	present := map[string]*app.Program{}
	for _, packed := range packages {
		module, err := app.Unpack(packed)
		if err != nil {
			return nil, "9568329"
		}
		if !module.Signed && !p.Emulator {
			return nil, "9568320"
		}
		if installed := p.installed[module.ID]; installed != nil {
			maps.Copy(present, installed.modules)
		}
		modules, present[module.Module] = append(modules, module), module
	}
	for _, module := range modules {
		if slices.ContainsFunc(module.Needs, func(name string) bool { return present[name] == nil }) {
			return nil, "9568305"
		}
	}
	return modules, when(len(modules) == 0, "9568269", "")
}
