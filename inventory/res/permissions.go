package res

import "strings"

// A Grant says how an app comes by a HarmonyOS permission.
type Grant string

// The grants.
const (
	// SystemGrant is given at installation.
	SystemGrant Grant = "system"
	// UserGrant needs a reason in module.json5 and a request at run time.
	UserGrant Grant = "user"
	// Restricted needs an entry in the signing profile, without which the app does not install.
	Restricted Grant = "restricted"
	// SystemOnly is not open to ordinary apps.
	SystemOnly Grant = "system-apps-only"
	// NotNeeded marks an ability that HarmonyOS gives without a permission.
	NotNeeded Grant = "not-needed"
)

// A Counterpart is what HarmonyOS has in place of an Android permission.
type Counterpart struct {
	Names []string // in full: ohos.permission.CAMERA
	Grant Grant
	Note  string
}

// HarmonyPermission looks up an Android permission by its full name.
func HarmonyPermission(android string) (Counterpart, bool) {
	is := func(grant Grant, note string, names ...string) (Counterpart, bool) {
		for i, name := range names {
			names[i] = "ohos.permission." + name
		}
		return Counterpart{names, grant, note}, true
	}
	name, ok := strings.CutPrefix(android, "android.permission.")
	switch {
	case !ok:
		return Counterpart{}, false
	case strings.HasPrefix(name, "FOREGROUND_SERVICE"):
		return is(SystemGrant, "also list backgroundModes on the ability", "KEEP_BACKGROUND_RUNNING")
	case strings.HasPrefix(name, "BLUETOOTH"):
		return is(UserGrant, "", "ACCESS_BLUETOOTH")
	}
	switch name {
	case "INTERNET", "VIBRATE":
		return is(SystemGrant, "", name)
	case "ACCESS_NETWORK_STATE":
		return is(SystemGrant, "", "GET_NETWORK_INFO")
	case "ACCESS_WIFI_STATE":
		return is(SystemGrant, "", "GET_WIFI_INFO")
	case "CHANGE_WIFI_STATE":
		return is(SystemGrant, "", "SET_WIFI_INFO")
	case "WAKE_LOCK":
		return is(SystemGrant, "", "RUNNING_LOCK")
	case "SCHEDULE_EXACT_ALARM", "USE_EXACT_ALARM":
		return is(SystemGrant, "it covers reminders only", "PUBLISH_AGENT_REMINDER")
	case "USE_BIOMETRIC", "USE_FINGERPRINT":
		return is(SystemGrant, "", "ACCESS_BIOMETRIC")
	case "CAMERA", "READ_CALENDAR", "WRITE_CALENDAR":
		return is(UserGrant, "", name)
	case "RECORD_AUDIO":
		return is(UserGrant, "", "MICROPHONE")
	case "ACCESS_COARSE_LOCATION":
		return is(UserGrant, "", "APPROXIMATELY_LOCATION")
	case "ACCESS_FINE_LOCATION":
		return is(UserGrant, "", "APPROXIMATELY_LOCATION", "LOCATION")
	case "ACCESS_BACKGROUND_LOCATION":
		return is(UserGrant, "", "LOCATION_IN_BACKGROUND")
	case "POST_NOTIFICATIONS":
		return is(NotNeeded, "ask at run time with notificationManager.requestEnableNotification")
	case "READ_EXTERNAL_STORAGE":
		return is(NotNeeded, "let the user choose files with DocumentViewPicker")
	case "WRITE_EXTERNAL_STORAGE":
		return is(Restricted, "prefer a save picker", "WRITE_IMAGEVIDEO")
	case "READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO":
		return is(Restricted, "prefer PhotoViewPicker", "READ_IMAGEVIDEO")
	case "READ_MEDIA_AUDIO":
		return is(Restricted, "prefer AudioViewPicker", "READ_AUDIO")
	case "READ_CONTACTS":
		return is(Restricted, "prefer contact.selectContacts", name)
	case "SYSTEM_ALERT_WINDOW":
		return is(Restricted, "", "SYSTEM_FLOAT_WINDOW")
	case "READ_PHONE_STATE":
		return is(SystemOnly, "", "GET_TELEPHONY_STATE")
	case "RECEIVE_BOOT_COMPLETED":
		return is(SystemOnly, "", "RECEIVER_STARTUP_COMPLETED")
	}
	return Counterpart{}, false
}
