package adb

import "mig/device"

var linkSymptoms = []device.Symptom{
	{Words: "device unauthorized", Cause: "it has not authorized this computer", Fix: "unlock it and allow USB debugging"},
	{Words: "no permissions|insufficient permissions", Cause: "this user may not open its USB port", Fix: "add a udev rule for it, and join the plugdev group"},
	{Words: "device still authorizing|device still connecting|device authorizing|device connecting", Cause: "it is still connecting", Fix: "try again in a moment", Mark: device.Passing},
	{Words: "device offline", Cause: "it is offline", Fix: "reconnect it, or run adb reconnect offline", Mark: device.Gone},
	{Words: "' not found|no devices/emulators found|error: closed|connection reset|Connection reset|protocol fault|Broken pipe|failed to read response",
		Cause: "the connection was lost", Fix: "check the cable, and that the device is still on", Mark: device.Gone},
	{Words: "cannot connect to daemon|failed to check server version|failed to start daemon|cannot start server", Cause: "the adb server does not answer",
		Fix: "run adb start-server on its machine, and check devices.adb_servers in mig.json", Mark: device.Gone},
}

var installSymptoms = []device.Symptom{
	{Words: "INSTALL_FAILED_UPDATE_INCOMPATIBLE|INSTALL_FAILED_VERSION_DOWNGRADE", Cause: "the device has the app with another signature or a later version",
		Fix: "uninstall it with adb uninstall, which deletes its data"},
	{Words: "INSTALL_FAILED_INSUFFICIENT_STORAGE|not enough space", Cause: "the device's storage is full", Fix: "free some space on it"},
	{Words: "INSTALL_FAILED_USER_RESTRICTED|INSTALL_FAILED_ABORTED|INSTALL_FAILED_VERIFICATION", Cause: "the device refused an install over USB",
		Fix: "allow installing through USB in its developer options, and confirm any prompt"},
	{Words: "INSTALL_FAILED_NO_MATCHING_ABIS", Cause: "the app has no native libraries for this processor", Fix: "use a device with a processor that the app is built for"},
	{Words: "INSTALL_FAILED_OLDER_SDK|INSTALL_FAILED_DEPRECATED_SDK_VERSION", Cause: "the app does not run on this version of Android", Fix: "use a device with a version that it supports"},
	{Words: "INSTALL_PARSE_FAILED_NO_CERTIFICATES", Cause: "the APK is not signed", Fix: "build a debug variant, or set up signing"},
	{Words: "Can't find service|Is the system running", Cause: "the device is still starting", Fix: "wait for its home screen", Mark: device.Passing},
	{Words: "INSTALL_FAILED_MISSING_SPLIT|INSTALL_PARSE_FAILED_|INSTALL_FAILED_INVALID_APK", Cause: "the package is incomplete or malformed",
		Fix: "correct the manifest or the build so that it gives a whole APK", Rule: device.RuleInstall},
}

var startSymptoms = []device.Symptom{
	{Words: "not exported|do not have permission to access it", Cause: "the activity is not exported", Fix: "export it in debug builds, or reach it by tapping", Rule: device.RuleLaunch},
	{Words: "does not exist|No activity found", Cause: "the app has no such activity", Fix: "declare a launcher activity in the manifest", Rule: device.RuleLaunch},
	{Words: "unable to resolve Intent", Cause: "no activity of the app takes the link", Fix: "add an intent filter for it, or correct the link", Rule: device.RuleLaunch},
}

var shellSymptoms = []device.Symptom{
	{Words: "failed to clear", Cause: "the log is in use", Fix: "close other readers of logcat", Mark: device.Passing},
	{Words: "INJECT_EVENTS|WRITE_SECURE_SETTINGS|WRITE_SETTINGS|CLEAR_APP_USER_DATA", Cause: "the device does not let adb control it",
		Fix: `turn on "USB debugging (Security settings)" or "Disable permission monitoring" in its developer options`},
}

var dumpSymptoms = []device.Symptom{
	{Words: "could not get idle state", Cause: "the screen never rests, so uiautomator gave up",
		Fix: "stop the animation in debug builds; a mask does not help here", Rule: "never-settles", Mark: device.Passing},
	{Words: "null root node", Cause: "no window was ready", Fix: "restart the device if this goes on", Mark: device.Passing},
	{Words: "No such file", Cause: "uiautomator wrote no file", Fix: "free some space on the device", Mark: device.Passing},
	{Words: "already registered|Killed", Cause: "another tool is using UI automation", Fix: "stop Appium, Maestro or running UI tests on the device", Mark: device.Passing},
}
