package hdc

import "mig/device"

const (
	fixTrust   = "unlock it and allow USB debugging"
	fixSigning = "set up signing in DevEco Studio (File > Project Structure > Signing Configs) with this device connected"
)

var stateSymptoms = []device.Symptom{
	{Words: "Unauthorized", Cause: "it has not authorized this computer", Fix: fixTrust},
	{Words: "Offline", Cause: "it is offline", Fix: "reconnect it; for an emulator, start it and run hdc tconn"},
	{Cause: "it is not connected yet", Fix: "check the cable, and that USB debugging is on"},
}

var linkSymptoms = []device.Symptom{
	{Words: "E000001", Cause: "hdc is too old for the device", Fix: "use the hdc of a newer SDK"},
	{Words: "E000002|E000003|device unauthorized", Cause: "it has not authorized this computer", Fix: fixTrust},
	{Words: "E000004", Cause: "the connection is still being set up", Fix: "try again in a moment", Mark: device.Passing},
	{Words: "E00C001", Cause: "the device's policy forbids hdc", Fix: "ask whoever manages it, or use another device"},
	{Words: "E001005|E001003|E002106|Not match target|need connect-key", Cause: "the connection was lost", Fix: "check the cable, and that the device is still on", Mark: device.Gone},
	{Words: "Connect server failed", Cause: "the hdc server does not answer", Fix: "run hdc start on its machine, and check devices.hdc_servers in mig.json", Mark: device.Gone},
	{Words: "not developer mode", Cause: "developer mode is off", Fix: "turn it on in the device's settings"},
}

var installSymptoms = []device.Symptom{
	{Words: "9568320", Cause: "the app is not signed", Fix: fixSigning},
	{Words: "9568329|9568322|9568423", Cause: "the signature is not valid for this device", Fix: fixSigning},
	{Words: "9568402", Cause: "a release signature cannot be installed this way", Fix: "sign with a debug certificate"},
	{Words: "9568332|9568263", Cause: "the device has the app with another signature or a later version", Fix: "uninstall it with hdc uninstall, which deletes its data"},
	{Words: "9568288", Cause: "the device's storage is full", Fix: "free some space on it"},
	{Words: "9568269", Cause: "the packages did not reach the device", Fix: "check the cable and the device's free space"},
	{Words: "9568297", Cause: "the device's system is older than the app allows", Fix: "update the device, or lower compatibleSdkVersion"},
	{Words: "9568278", Cause: "the modules have different version codes", Fix: "give all modules one version code", Rule: device.RuleInstall},
	{Words: "9568305", Cause: "a module that the app needs is missing", Fix: "add it to build-profile.json5", Rule: device.RuleInstall},
	{Words: "9568289", Cause: "the app asks for a permission that it cannot be granted", Fix: "remove it from module.json5, or add it to the signing profile's ACL", Rule: device.RuleInstall},
	{Words: "9568347", Cause: "a native library does not suit the device", Fix: "add the device's processor to abiFilters", Rule: device.RuleInstall},
}

var startSymptoms = []device.Symptom{
	{Words: "10106102", Cause: "the screen is locked", Fix: "unlock it, and remove its lock code for unattended runs"},
	{Words: "10106101", Cause: "another start is under way", Fix: "try again in a moment", Mark: device.Passing},
	{Words: "10103601", Cause: "the app is not installed", Fix: "check that bundleName in app.json5 is that of the built package"},
	{Words: "10104001", Cause: "the app has no such ability", Fix: "correct mainElement in module.json5", Rule: device.RuleLaunch},
	{Words: "10103001", Cause: "the ability is not exported", Fix: `set "exported": true in module.json5`, Rule: device.RuleLaunch},
	{Words: "10103101", Cause: "no ability of the app takes the link", Fix: "add it to the skills in module.json5, or correct the link", Rule: device.RuleLaunch},
}

var captureSymptoms = []device.Symptom{
	{Words: "pixelMap", Cause: "the system gave no image", Fix: "turn privacy mode off in debug builds, or restart the device", Mark: device.Passing},
	{Words: "ScreenCap failed|DumpLayout failed", Cause: "uitest failed", Fix: "stop other UI tests on the device, or restart it", Mark: device.Passing},
}
