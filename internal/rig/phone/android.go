package phone

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func androidPrograms() map[string]func(*call) {
	// These talk to a system service, which a booting phone does not have yet.
	service := func(name string, program func(*call)) func(*call) {
		return func(c *call) {
			if c.is(Booting) {
				c.fail(20, "cmd: Can't find service: %s", name)
			} else {
				program(c)
			}
		}
	}
	return map[string]func(*call){
		"screencap": (*call).screencap, "uiautomator": (*call).uiautomator, "getprop": (*call).getprop, "logcat": (*call).logcat,
		"am": service("activity", (*call).am), "pm": service("package", (*call).pm), "cmd": service("package", (*call).cmd),
		"wm": service("window", (*call).wm), "dumpsys": service("window", (*call).dumpsys), "input": service("input", (*call).input),
		"settings": service("settings", (*call).settingsTool), "ime": service("input_method", (*call).ime),
	}
}

func (c *call) unknownCommand() { c.fail(255, "Unknown command: %s", c.arg(0)) }

func (c *call) getprop() {
	c.say("%s", map[string]string{
		"sys.boot_completed": when(c.is(Booting), "", "1"), "ro.build.version.sdk": strconv.Itoa(c.API),
		"ro.product.model": "Simulated", "ro.product.cpu.abi": "arm64-v8a", "ro.product.cpu.abilist": "arm64-v8a",
		"ro.serialno": c.Serial, "persist.sys.locale": "en-US",
	}[c.arg(0)])
}

func (c *call) logcat() {
	if c.has("-c") {
		c.crashLog = ""
	} else if c.crashLog != "" {
		c.stdout.WriteString("--------- beginning of crash\n" + c.crashLog)
	}
}

func (c *call) screencap() {
	if c.is(TwoDisplays) && !c.has("-d") {
		c.fail(0, "[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures.")
	}
	canvas, ok := c.screenshot()
	switch {
	case !ok:
		c.exit = 1
	case strings.HasPrefix(c.last(), "/"):
		if err := c.save(c.last(), c.encode(canvas)); err != nil {
			c.fail(1, "Error opening file: %s (%v)", c.last(), err)
		}
	case c.has("-p"):
		c.stdout.Write(c.encode(canvas))
	default:
		header := []uint32{uint32(canvas.Rect.Dx()), uint32(canvas.Rect.Dy()), 1, 1}
		_ = binary.Write(&c.stdout, binary.LittleEndian, header[:when(c.API < 28, 3, 4)])
		c.stdout.Write(c.cut(Truncated, canvas.Pix))
	}
}

// save writes a capture, unless it is to leave a stale file.
func (c *call) save(name string, content []byte) error {
	if c.strikes(StaleFile) {
		return nil
	}
	return c.write(name, content)
}

func (c *call) uiautomator() {
	name := when(strings.HasPrefix(c.last(), "/"), c.last(), "/sdcard/window_dump.xml")
	detail, fails := c.chance(DumpFails)
	switch {
	case c.arg(0) != "dump":
		c.fail(0, "Usage: uiautomator <subcommand> [options]")
	case detail == "null", c.asleep:
		c.fail(0, "ERROR: null root node returned by UiTestAutomationBridge.")
	case fails, c.front() != nil && c.is(Restless):
		c.fail(0, "ERROR: could not get idle state.")
	default:
		// The real one logs a failure to write, and claims success all the same.
		_ = c.save(name, c.androidTree())
		c.say("UI hierchary dumped to: %s", name)
	}
}

func (c *call) input() {
	switch points, ok := c.points(1, when(c.arg(0) == "swipe", 2, 1)); {
	case c.arg(0) == "keyevent":
		for _, name := range c.args[1:] {
			c.press(map[string]button{
				"BACK": backKey, "4": backKey, "HOME": homeKey, "3": homeKey, "ENTER": enterKey, "66": enterKey,
				"DEL": deleteKey, "67": deleteKey, "WAKEUP": wakeKey, "224": wakeKey, "POWER": powerKey, "26": powerKey,
			}[strings.TrimPrefix(name, "KEYCODE_")])
		}
	case c.arg(0) == "text" && strings.ContainsFunc(c.arg(1), func(r rune) bool { return r > unicode.MaxASCII }):
		c.fail(255, "\nException occurred while executing 'text':\njava.lang.NullPointerException: Attempt to get length of null array")
	case c.arg(0) == "text":
		c.typeText(strings.ReplaceAll(c.arg(1), "%s", " "))
	case !ok:
		c.fail(255, "\nException occurred while executing '%s':\njava.lang.IllegalArgumentException: Invalid arguments for command: %[1]s", c.arg(0))
	case c.arg(0) == "tap":
		c.tap(points[0])
	case c.arg(0) == "swipe" && points[0] == points[1] && atoi(c.arg(5)) >= 400:
		c.longPress(points[0])
	case c.arg(0) == "swipe":
		c.swipe(points[0], points[1])
	default:
		c.unknownCommand()
	}
}

func (c *call) settingsTool() {
	key := c.arg(1) + "/" + c.arg(2)
	value, exists := c.settings[key]
	switch {
	case !slices.Contains([]string{"global", "system", "secure"}, c.arg(1)):
		c.fail(255, "Invalid namespace '%s'", c.arg(1))
	case c.arg(0) == "get":
		c.say("%s", when(exists, value, "null"))
	case c.arg(0) == "put" && len(c.args) == 4:
		c.settings[key] = c.arg(3)
	case c.arg(0) == "delete":
		delete(c.settings, key)
		c.say("Deleted %d rows", when(exists, 1, 0))
	default:
		c.fail(255, "Bad arguments")
	}
}

// override sets a value that has a default, and forgets it when it is back at that.
func (p *Phone) override(key, value string, defaults ...string) {
	p.settings[key] = value
	if slices.Contains(defaults, value) {
		delete(p.settings, key)
	}
}

func (c *call) cmd() {
	switch c.arg(0) {
	case "package":
		c.args = c.args[1:]
		c.pm()
	case "uimode":
		if c.arg(2) != "" {
			c.override("uimode/night", c.arg(2), "no")
		}
		c.say("Night mode: %s", cmp.Or(c.settings["uimode/night"], "no"))
	case "locale":
		if c.arg(1) == "set-app-locales" {
			c.override("locale/"+c.arg(2), c.value("--locales"), "")
		} else {
			c.say("Locales for %s for user 0 are [%s]", c.arg(2), c.settings["locale/"+c.arg(2)])
		}
	default:
		c.fail(20, "cmd: Can't find service: %s", c.arg(0))
	}
}

func (c *call) ime() {
	const enabledKey, chosenKey = "secure/enabled_input_methods", "secure/default_input_method"
	installed := []string{defaultIME, adbIME}[:when(c.is(NoKeyboard), 1, 2)]
	enabled, id := strings.Split(c.settings[enabledKey], ":"), c.last()
	wasEnabled := slices.Contains(enabled, id)
	others := slices.DeleteFunc(slices.Clone(enabled), func(other string) bool { return other == id })
	switch {
	case c.arg(0) == "list":
		c.say("%s", strings.Join(when(c.has("-a"), installed, enabled), "\n"))
	case !slices.Contains(installed, id), c.arg(0) == "set" && !wasEnabled:
		c.fail(255, "Unknown input method %s cannot be selected for user #0", id)
	case c.arg(0) == "enable":
		c.settings[enabledKey] = strings.Join(when(wasEnabled, enabled, append(others, id)), ":")
		c.say("Input method %s: %s enabled for user #0", id, when(wasEnabled, "already", "now"))
	case c.arg(0) == "disable":
		c.settings[enabledKey] = strings.Join(others, ":")
		c.settings[chosenKey] = when(c.settings[chosenKey] == id, defaultIME, c.settings[chosenKey])
		c.say("Input method %s: %s disabled for user #0", id, when(wasEnabled, "now", "already"))
	case c.arg(0) == "set":
		c.settings[chosenKey] = id
		c.say("Input method %s selected for user #0", id)
	default:
		c.unknownCommand()
	}
}
