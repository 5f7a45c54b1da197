package lint

import "strings"

const permissionPrefix = "ohos.permission."

// permissionOf is the permission that a call needs or that a string asks for, or "".
func (p *pass) permissionOf(n *node) string {
	if n.Is("string") {
		// Elsewhere such a string may be about another app, or be a row of a table.
		if text, _ := n.StringValue(); strings.HasPrefix(text, permissionPrefix) && n.Parent.Is("array") && p.mentions("requestPermissionsFromUser") {
			return text
		}
		return ""
	}
	receiver, method := methodCall(n)
	if receiver == nil && (method == "Image" || method == "Web" || method == "Video") {
		address := argument(n, 0)
		if address.Is("object") {
			address = property(address, "src")
		}
		if text, _ := address.StringValue(); strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
			return permissionPrefix + "INTERNET"
		}
	}
	if name := permissionOfAPI(receiver, method); name != "" && isSystemImport(p.declarationOf(receiver)) {
		return permissionPrefix + name
	}
	return ""
}

func permissionOfAPI(namespace *node, function string) string {
	if !namespace.Is("identifier") {
		return ""
	}
	switch namespace.Text() + "." + function {
	case "http.createHttp", "rcp.createSession", "webSocket.createWebSocket", "socket.constructTCPSocketInstance",
		"socket.constructUDPSocketInstance", "request.downloadFile", "request.uploadFile":
		return "INTERNET"
	case "connection.getDefaultNet", "connection.getDefaultNetSync", "connection.hasDefaultNet", "connection.hasDefaultNetSync",
		"connection.getNetCapabilities", "connection.getNetCapabilitiesSync", "connection.getAllNets":
		return "GET_NETWORK_INFO"
	case "wifiManager.getLinkedInfo", "wifiManager.getScanInfoList", "wifiManager.isConnected":
		return "GET_WIFI_INFO"
	case "vibrator.startVibration", "vibrator.stopVibration":
		return "VIBRATE"
	case "geoLocationManager.getCurrentLocation", "geoLocationManager.getLastLocation":
		return "APPROXIMATELY_LOCATION"
	case "audio.createAudioCapturer":
		return "MICROPHONE"
	case "backgroundTaskManager.startBackgroundRunning":
		return "KEEP_BACKGROUND_RUNNING"
	case "reminderAgentManager.publishReminder":
		return "PUBLISH_AGENT_REMINDER"
	case "runningLock.create":
		return "RUNNING_LOCK"
	case "userAuth.getUserAuthInstance", "userAuth.getAvailableStatus":
		return "ACCESS_BIOMETRIC"
	case "contact.queryContacts", "contact.queryContact":
		return "READ_CONTACTS"
	case "ble.startBLEScan", "ble.startAdvertising", "access.enableBluetooth":
		return "ACCESS_BLUETOOTH"
	}
	return ""
}
