package phone

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"slices"
	"strconv"
	"strings"
)

// The API levels of the HarmonyOS releases whose tools differ.
const (
	Harmony50 = 12
	Harmony51 = 18
)

func harmonyPrograms() map[string]func(*call) {
	return map[string]func(*call){
		"uitest": (*call).uitest, "snapshot_display": (*call).snapshotDisplay, "aa": (*call).aa, "bm": (*call).bm,
		"hidumper": (*call).hidumper, "power-shell": (*call).powerShell, "param": (*call).param, "hilog": (*call).hilog,
	}
}

func (c *call) uitest() {
	name := cmp.Or(c.value("-p"), temporary+"/"+c.arg(0)+"_"+strconv.Itoa(c.nextNumber()))
	newFlag := c.API < Harmony51 && slices.ContainsFunc([]string{"-b", "-w", "-m", "-d"}, c.has)
	switch {
	case c.arg(0) == "--version":
		c.say("%s", when(c.API < Harmony51, "5.0.1.2", "6.0.2.1"))
	case c.arg(0) == "uiInput":
		c.say("%s", c.uiInput())
	case c.arg(0) == "screenCap" && !newFlag:
		c.screenCap(name)
	case c.arg(0) == "dumpLayout" && !newFlag && (!c.has("-i") || !c.has("-a")):
		if c.strikes(DumpFails) || c.is(Booting) {
			c.say("DumpLayout failed:Get window nodes failed")
		} else if err := c.save(name, c.harmonyTree()); err != nil {
			c.say("DumpLayout failed:Error opening file %s: %v", name, err)
		} else {
			c.say("DumpLayout saved to:%s", name)
		}
	default:
		c.fail(1, "Illegal argument: %s\nusage: uitest <command> <options>", c.arg(0))
	}
}

func (c *call) screenCap(name string) {
	canvas, ok := c.screenshot()
	if !ok {
		c.say("ScreenCap failed: Failed to get display pixelMap")
		return
	}
	// It does not truncate: the end of a longer, older file stays.
	content := c.encode(canvas)
	if old, _ := c.read(name); len(old) > len(content) {
		content = append(content, old[len(content):]...)
	}
	if err := c.save(name, content); err != nil {
		c.say("ScreenCap failed: %v", err)
	} else {
		c.say("ScreenCap saved to %s", name)
	}
}

func (c *call) snapshotDisplay() {
	name, format := c.value("-f"), cmp.Or(c.value("-t"), "jpeg")
	if !strings.HasPrefix(name, temporary+"/") || !strings.HasSuffix(name, "."+format) || format != "jpeg" && c.API < Harmony51 {
		c.say("error: filename %s invalid!", name)
		return
	}
	canvas, ok := c.screenshot()
	if !ok {
		c.say("error: Failed to get pixelMap")
		return
	}
	var content bytes.Buffer
	if format == "png" {
		content.Write(c.encode(canvas))
	} else if jpeg.Encode(&content, canvas, nil) == nil {
		content.Truncate(len(c.cut(Truncated, content.Bytes())))
	}
	if c.save(name, content.Bytes()) != nil {
		c.say("error: snapshot display 0, write to %s as %s failed!", name, format)
	} else {
		c.say("success: snapshot display 0 , write to %s as %s, width: %d, height: %d", name, format, canvas.Rect.Dx(), canvas.Rect.Dy())
	}
}

// uiInput returns the one line that the tool answers with.
func (c *call) uiInput() string {
	const miscounted, done = "The number of parameters is incorrect.", "No Error"
	gesture, count := c.arg(1), len(c.args)-2
	isSwipe := slices.Contains([]string{"swipe", "drag", "fling"}, gesture)
	points, ok := c.points(2, when(isSwipe, 2, 1))
	switch {
	case count < 1:
		return "Missing parameter."
	case gesture == "keyEvent":
		c.press(map[string]button{"Back": backKey, "2": backKey, "Home": homeKey, "1": homeKey, "Power": powerKey, "2054": enterKey, "2055": deleteKey}[c.arg(2)])
	case gesture == "text" && c.API >= Harmony51:
		if count != 1 {
			return miscounted
		}
		c.typeText(c.arg(2))
	case !isSwipe && !slices.Contains([]string{"click", "doubleClick", "longClick", "inputText"}, gesture):
		return "Invalid parameters."
	case !ok || points[0].X <= 0 || points[0].Y <= 0:
		return "Please confirm that the coordinate values are correct."
	case isSwipe:
		if speed := atoi(cmp.Or(c.arg(6), "600")); speed < 200 || speed > 40000 {
			return "The swipe velocity out of range, the default value will be used.\n" + c.swiped(points)
		}
		return c.swiped(points)
	case count != when(gesture == "inputText", 3, 2):
		return miscounted
	case gesture == "longClick":
		c.longPress(points[0])
	default:
		c.tap(points[0])
		c.typeText(c.arg(4))
	}
	return done
}

func (c *call) swiped(points []image.Point) string {
	// A gesture that ends on the edge of the screen is ignored.
	if points[1].In(image.Rectangle{Max: c.display().size}.Inset(1)) {
		c.swipe(points[0], points[1])
	}
	return "No Error"
}

func (c *call) powerShell() {
	switch {
	case c.arg(0) == "wakeup":
		c.asleep = false
		c.say("WakeupDevice is called")
	case c.arg(0) == "suspend":
		c.asleep = true
		c.say("SuspendDevice is called")
	case c.arg(0) == "timeout" && atoi(c.value("-o")) > 0:
		c.settings["power/timeout"] = c.value("-o")
		c.say("Override screen off time to %s", c.value("-o"))
	case c.arg(0) == "timeout" && c.has("-r"):
		delete(c.settings, "power/timeout")
		c.say("Restore screen off time")
	default:
		c.say("usage: power-shell\ncommand list:\n  wakeup\n  suspend\n  timeout")
	}
}

func (c *call) param() {
	value, ok := map[string]string{
		"const.ohos.apiversion": strconv.Itoa(c.API), "const.product.model": when(c.Emulator, "emulator", "Simulated"),
		"const.product.cpu.abilist": "arm64-v8a", "bootevent.boot.completed": strconv.FormatBool(!c.is(Booting)),
	}[c.arg(1)]
	switch {
	case c.arg(0) != "get":
		c.say("Set parameter %s %s fail! errNum is:1001!", c.arg(1), c.arg(2))
	case ok:
		c.say("%s ", value)
	default:
		c.say(`Get parameter "%s" fail! errNum is:106!`, c.arg(1))
	}
}

func (c *call) hilog() {
	if c.has("-r") {
		c.crashLog = ""
		c.say("Log type core,app buffer clear successfully")
	}
	c.stdout.WriteString(c.crashLog)
}

func (c *call) hidumper() {
	service, d := c.value("-s"), c.display()
	c.say("\n-------------------------------[ability]-------------------------------\n\n")
	if c.is(Booting) {
		return
	}
	c.say("----------------------------------%s----------------------------------", service)
	switch service {
	case "DisplayManagerService":
		c.say("---------------- Screen ID: 0 ----------------\n[SCREEN INFO]")
		c.say("%-30s%d\n%-30s%d", "VirtualWidth:", int(float64(d.size.X)/d.scale), "VirtualHeight:", int(float64(d.size.Y)/d.scale))
		c.say("%-30s%g\n[SCREEN PROPERTY]\n%-30s%[2]g", "VirtualPixelRatio:", d.scale, "Density:")
		c.say("%-30s72\n%-30s156\n%-30s%g\n%-30s0", "PhyWidth:", "PhyHeight:", "VirtualPixelRatio:", d.scale, "ScreenRotation:")
		c.say("%-30s0, 0, %d, %d,\n%-30s0, 0, %[2]d, %[3]d,", "Bounds<L,T,W,H>:", d.size.X, d.size.Y, "PhyBounds<L,T,W,H>:")
	case "RenderService":
		c.say("-- ScreenInfo\nscreen[0]: id=0, powerstatus=POWER_STATUS_%s, backlight=51, render size: %dx%d, physical screen resolution: %[2]dx%[3]d, isvirtual=false",
			when(c.asleep, "OFF", "ON"), d.size.X, d.size.Y)
	case "PowerManagerService":
		c.say("POWER STATE DUMP:\nCurrent State: %s  Reason: 20  Time: 521085695\nScreenOffTime: Timeout=30000ms", when(c.asleep, "SLEEP", "AWAKE"))
		c.say("DUMP EACH STATES:\nState: AWAKE   Reason: POWER_KEY   Time: 521085695\nState: SLEEP   Reason: TIMEOUT   Time: 467810120")
	case "WindowManagerService":
		c.listWindows()
	}
}

func (c *call) listWindows() {
	status, _, navigation := c.bars()
	whole, s := image.Rectangle{Max: c.display().size}, c.scene()
	c.say("-------------------------------------ScreenId: 0-------------------------------------")
	c.say("WindowName           DisplayId Pid     WinId Type Mode Flag ZOrd Orientation [ x    y    w    h    ]%s", when(c.API < Harmony50, "", " [ OffsetX OffsetY ]"))
	window := func(name string, id, kind, order int, r image.Rectangle) {
		c.say("%-20.20s 0         1438    %-5d %-4d 1    0    %-4d 0           [ %-4d %-4d %-4d %-4d ]%s",
			name, id, kind, order, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), when(c.API < Harmony50, "", " [ 0       0       ]"))
	}
	window(when(c.API < Harmony50, "SystemUi_NavigationBar", "SCBGestureNavBar15"), 15, 2112, 4102, navigation)
	window(when(c.API < Harmony50, "SystemUi_StatusBar", "SCBStatusBar14"), 14, 2108, 2202, status)
	if s.keyboard != nil {
		window("softKeyboard1", 40, 2105, 2100, s.keyboard.bounds)
	}
	window(s.app[strings.LastIndexByte(s.app, '.')+1:]+"0", 150, 1, 102, whole)
	window("SCBScreenLock10", 10, 2110, when(c.is(Locked), 2000, -1), whole)
	c.say("Focus window: %d", when(c.is(Locked), 10, 150))
}
