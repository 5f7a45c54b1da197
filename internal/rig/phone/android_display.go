package phone

import (
	"fmt"
	"image"
	"strconv"
)

func (c *call) wm() {
	var physical string
	var width, height int
	_, badSize := fmt.Sscanf(c.arg(1), "%dx%d", &width, &height)
	switch c.arg(0) {
	case "dismiss-keyguard":
		return
	case "size":
		physical = fmt.Sprintf("%dx%d", c.physical.size.X, c.physical.size.Y)
	case "density":
		physical = strconv.Itoa(int(c.physical.scale * 160))
	default:
		c.unknownCommand()
		return
	}
	key := "wm/" + c.arg(0)
	switch override, overridden := c.settings[key]; {
	case c.arg(1) == "":
		c.say("Physical %s: %s", c.arg(0), physical)
		if overridden {
			c.say("Override %s: %s", c.arg(0), override)
		}
	case c.arg(1) == "reset":
		delete(c.settings, key)
	case c.arg(0) == "size" && badSize == nil:
		// Android clamps an override without a word.
		width, height = max(200, min(width, 3*c.physical.size.X)), max(200, min(height, 3*c.physical.size.Y))
		c.override(key, fmt.Sprintf("%dx%d", width, height), physical)
	case c.arg(0) == "density" && atoi(c.arg(1)) >= 72:
		c.override(key, c.arg(1), physical)
	default:
		c.fail(255, "Error: bad %s %s", c.arg(0), c.arg(1))
	}
}

func (c *call) dumpsys() {
	switch c.arg(0) {
	case "window":
		c.dumpWindows()
	case "activity":
		c.say("ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)")
		c.say("    %sActivityRecord{e0d128b u0 %s t9}", when(c.API < 30, "mResumedActivity: ", "topResumedActivity="), c.frontActivity())
	case "input_method":
		c.say("Current Input Method Manager state:\n  mCurMethodId=%s\n  mShowRequested=%[2]t mShowExplicitlyRequested=false mShowForced=false mInputShown=%[2]t",
			c.settings["secure/default_input_method"], c.front() != nil && c.process.keyboard)
	case "power":
		c.say("POWER MANAGER (dumpsys power)\n\n  mWakefulness=%s", when(c.asleep, "Asleep", "Awake"))
	case "SurfaceFlinger":
		for i := range when(c.is(TwoDisplays), 2, 1) {
			c.say(`Display 461982725983564467%d (HWC display %[1]d): port=%[1]d pnpId=SIM displayName="Display %[1]d"`, i)
		}
	default:
		c.fail(0, "Can't find service: %s", c.arg(0))
	}
}

func (p *Phone) frontActivity() string {
	if owner := p.frontApp(); p.front() == nil || owner != p.process.program.ID {
		return owner + "/" + owner + ".MainActivity"
	}
	return p.process.program.ID + "/" + p.front().Name
}

func (c *call) dumpWindows() {
	status, _, navigation := c.bars()
	focus := c.frontActivity()
	if c.is(Locked) {
		focus = when(c.API < 30, "StatusBar", "NotificationShade")
	} else if c.front() != nil && c.process.frozen {
		focus = "Application Not Responding: " + c.process.program.ID
	}
	whole := image.Rectangle{Max: c.display().size}
	// Only the whole dump has the focus and the insets.
	if c.arg(1) != "windows" {
		c.say("WINDOW MANAGER POLICY STATE (dumpsys window policy)\n    mAwake=%t mScreenOnFully=%[1]t\n    mShowingDream=false mDreamingLockscreen=%t\n    isKeyguardShowing=%[2]t", !c.asleep, c.is(Locked))
		c.say("\nWINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n  Display: mDisplayId=0 (organized)\n    cur=%dx%d", whole.Dx(), whole.Dy())
		c.say("  mCurrentFocus=%s", when(c.asleep, "null", "Window{5c1f2a0 u0 "+focus+"}"))
		c.say("  mFocusedApp=ActivityRecord{e0d128b u0 %s t9}", c.frontActivity())
		for range when(c.API >= 30, 2, 0) {
			c.say("      InsetsSource %s frame=%s visible=true", when(c.API >= 34, "id=cd770000 type=statusBars", "type=ITYPE_STATUS_BAR"), formatBounds(status))
			c.say("      InsetsSource %s frame=%s visible=true", when(c.API >= 34, "id=4b1a0001 type=navigationBars", "type=ITYPE_NAVIGATION_BAR"), formatBounds(navigation))
		}
	}
	c.say("\nWINDOW MANAGER WINDOWS (dumpsys window windows)")
	window := func(number int, name, flags string, frame image.Rectangle) {
		c.say("  Window #%d Window{5c1f2a%d u0 %s}:\n    mDisplayId=0 rootTaskId=1\n    mAttrs={(0,0)(fillxfill) sim={adjust=pan}\n      fl=%s HARDWARE_ACCELERATED}", number, 2-number, name, flags)
		if c.API < 30 {
			c.say("    mFrame=%s last=%[1]s", formatBounds(frame))
		} else {
			c.say("    Frames: parent=%s display=%[1]s frame=%s last=%[2]s insetsChanged=false", formatBounds(whole), formatBounds(frame))
		}
		c.say("    mHasSurface=true isReadyForDisplay()=true\n    isOnScreen=true\n    isVisible=true")
	}
	window(0, "NavigationBar0", "NOT_FOCUSABLE", navigation)
	window(1, "StatusBar", "NOT_FOCUSABLE", status)
	window(2, c.frontActivity(), when(c.front() != nil && c.is(Secure), "LAYOUT_IN_SCREEN SECURE", "LAYOUT_IN_SCREEN"), whole)
	c.say("  mRotation=0")
}
