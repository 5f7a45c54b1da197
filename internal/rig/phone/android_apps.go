package phone

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mig/internal/rig/app"
)

func (c *call) pm() {
	id := c.last()
	installed := c.installed[id]
	switch c.arg(0) {
	case "install":
		c.pmInstall()
	case "uninstall":
		if c.uninstall(id) {
			c.say("Success")
		} else {
			c.say("Failure [DELETE_FAILED_INTERNAL_ERROR]")
			c.exit = 1
		}
	case "clear":
		if c.stop(id); installed == nil {
			c.fail(1, "Failed")
		} else {
			c.say("Success")
		}
	case "path":
		if installed == nil {
			c.exit = 1
		} else {
			c.say("package:/data/app/~~%x==/%s-1/base.apk", installed.number, id)
		}
	case "list":
		for _, id := range slices.Sorted(maps.Keys(c.installed)) {
			c.say("package:%s", id)
		}
	case "resolve-activity":
		if installed == nil {
			c.say("No activity found")
		} else {
			c.say("priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false\n%s", component(id, installed.entry().Entry))
		}
	default:
		c.unknownCommand()
	}
}

// component is an activity's name in its short form.
func component(id, class string) string { return id + "/" + strings.TrimPrefix(class, id) }

func (c *call) pmInstall() {
	packed := c.stdin
	if !c.has("-S") {
		packed, _ = c.read(c.last())
	}
	program, err := app.Unpack(packed)
	code, refused := c.chance(RefuseInstall)
	switch {
	case refused:
		code = cmp.Or(code, "INSTALL_FAILED_USER_RESTRICTED")
	case c.is(DiskFull):
		code = "INSTALL_FAILED_INSUFFICIENT_STORAGE"
	case err != nil:
		code = "INSTALL_PARSE_FAILED_NOT_APK"
	case c.installed[program.ID] != nil && !c.has("-r") && c.API < 28:
		code = "INSTALL_FAILED_ALREADY_EXISTS"
	default:
		c.install(program)
		c.say("Success")
		return
	}
	c.say("Failure [%s: the package was not installed]", code)
	c.exit = 1
}

func (c *call) am() {
	switch c.arg(0) {
	case "start":
		c.amStart()
	case "force-stop":
		c.stop(c.last())
	case "broadcast":
		extras := c.pairs("--es", "-e")
		text, _ := base64.StdEncoding.DecodeString(extras["msg"])
		switch action := c.value("-a"); {
		case action == "ADB_INPUT_B64" && c.settings["secure/default_input_method"] == adbIME:
			c.typeText(string(text))
		case action == "com.android.systemui.demo" && (extras["command"] == "exit" || c.settings["global/sysui_demo_allowed"] == "1"):
			c.override("systemui/demo", extras["command"], "exit")
		}
		c.say("Broadcasting: Intent { act=%s flg=0x400000 }\nBroadcast completed: result=0", c.value("-a"))
	default:
		c.unknownCommand()
	}
}

func (c *call) amStart() {
	id, class, explicit := strings.Cut(c.value("-n"), "/")
	class = when(strings.HasPrefix(class, "."), id+class, class)
	intent := fmt.Sprintf("Intent { cmp=%s }", c.value("-n"))
	if !explicit {
		id, intent = c.value("-p"), fmt.Sprintf("Intent { act=%s dat=%s }", c.value("-a"), c.value("-d"))
	}
	var program *app.Program
	var page *app.Page
	for name, installed := range c.installed {
		if candidate := installed.entry(); name == id || id == "" {
			if found := candidate.Page(when(explicit, class, linked(candidate, c.value("-d")))); found != nil {
				program, page = candidate, found
			}
		}
	}
	if c.has("-S") {
		c.say("Stopping: %s", id)
		c.stop(id)
	}
	c.say("Starting: %s", intent)
	switch why, refused := c.chance(RefuseLaunch); {
	case why == "unresolved", page == nil && !explicit:
		c.fail(0, "Error: Activity not started, unable to resolve %s", intent)
	case why == "denied":
		c.fail(0, "Error: Activity not started, you do not have permission to access it.")
	case why == "unexported", page != nil && !page.Exported:
		c.fail(255, "\nException occurred while executing 'start':\njava.lang.SecurityException: Permission Denial: starting %s from null (pid=%d, uid=2000) not exported from uid 10190", intent, c.nextNumber())
	case refused, page == nil:
		c.fail(0, "Error type 3\nError: Activity class {%s/%s} does not exist.", id, class)
	default:
		fresh := c.launch(program, page, c.pairs("--es", "-e"))
		if !fresh {
			c.fail(0, "Warning: Activity not started, its current task has been brought to the front")
		}
		if c.has("-W") {
			c.say("Status: ok\nLaunchState: %s\nActivity: %s\nTotalTime: 412\nWaitTime: 415\nComplete", when(fresh, "COLD", "HOT"), component(program.ID, page.Name))
		}
	}
}

// linked is the id of the page that a deep link opens.
func linked(program *app.Program, uri string) string {
	link, _, _ := strings.Cut(uri, "?")
	return program.Links[link]
}
