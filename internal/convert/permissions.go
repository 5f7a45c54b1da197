package convert

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"mig/internal/diag"
	"mig/internal/ohproject"
	"mig/inventory/res"
	"mig/inventory/syntax"
)

// A Permission is the account of one that the Android manifest asks for.
type Permission struct {
	Android string    `json:"android"`
	Harmony []string  `json:"harmony,omitempty"`
	Grant   res.Grant `json:"grant,omitempty"`
	// Declared is true if module.json5 lists all of Harmony after the run.
	Declared bool   `json:"declared"`
	Note     string `json:"note,omitempty"`
}

type permissionRequest struct {
	Name      string     `json:"name"`
	Reason    string     `json:"reason,omitempty"`
	UsedScene *usedScene `json:"usedScene,omitempty"`
}

type usedScene struct {
	Abilities []string `json:"abilities,omitempty"`
	When      string   `json:"when"`
}

const permissionPrefix = "ohos.permission."

func reasonName(permission string) string {
	return "permission_reason_" + strings.ToLower(strings.TrimPrefix(permission, permissionPrefix))
}

// permissions adds those that any app may have to module.json5, and returns their reasons as outputs.
func (c *Conversion) permissions(m *merge) (accounts []Permission, reasons []output, err error) {
	var document *ohproject.Document
	var module *syntax.Value
	if m.project.Exists(m.project.Manifest()) {
		if document, err = m.project.Document(m.project.Manifest()); err != nil {
			return nil, nil, err
		}
		module = document.Root.Get("module")
	}
	var declared, added []string
	for _, entry := range module.Get("requestPermissions").List() {
		declared = append(declared, entry.Get("name").Text())
	}
	for _, request := range res.Permissions(c.Manifests) {
		counterpart, known := res.HarmonyPermission(request.Name)
		warn := func(severity diag.Severity, rule, message string) {
			m.findings = append(m.findings, diag.Finding{Rule: rule, Severity: severity, File: request.File, Line: request.Line,
				Message: request.Name + message, Fix: counterpart.Note})
		}
		lacking := slices.DeleteFunc(slices.Clone(counterpart.Names), func(name string) bool { return slices.Contains(declared, name) })
		names := strings.Join(lacking, " and ")
		switch {
		case !known:
			warn(diag.Warning, "permission-unknown", " has no known counterpart")
		case counterpart.Grant == res.NotNeeded:
			warn(diag.Note, "permission-not-needed", " needs no HarmonyOS permission")
		case len(lacking) == 0:
		case counterpart.Grant == res.Restricted:
			warn(diag.Warning, "permission-restricted", ": "+names+" was not added, since the app then installs only with a signing profile that grants it")
		case counterpart.Grant == res.SystemOnly:
			warn(diag.Warning, "permission-restricted", ": "+names+" was not added, since only system apps get it")
		case request.MaxSDK != "":
			warn(diag.Note, "permission-not-needed", " is asked for only up to API "+request.MaxSDK+", so "+names+" was not added")
		case document == nil:
			warn(diag.Warning, "permission-pending", ": "+names+" was not added, since there is no module.json5; run mig scaffold")
		default:
			for _, name := range lacking {
				if slices.Contains(m.old.Permissions, name) {
					warn(diag.Note, "permission-removed", ": "+name+" was removed by hand and stays out")
					continue
				}
				declared, m.next.Permissions = append(declared, name), append(m.next.Permissions, name)
				added = append(added, ohproject.JSON(newRequest(name, counterpart.Grant, module)))
				if counterpart.Grant == res.UserGrant {
					warn(diag.Warning, "permission-reason", ": "+name+" must be requested at run time, and users see the string "+reasonName(name)+"; say there what the app needs it for")
				}
			}
		}
		isDeclared := len(counterpart.Names) > 0 && !slices.ContainsFunc(counterpart.Names, func(name string) bool { return !slices.Contains(declared, name) })
		accounts = append(accounts, Permission{request.Name, counterpart.Names, counterpart.Grant, isDeclared, counterpart.Note})
	}
	if document == nil {
		return accounts, nil, nil
	}
	slices.Sort(m.next.Permissions)
	if err := document.Add(module, "requestPermissions", added...); err != nil {
		return nil, nil, err
	}
	err = document.Save()
	// A reason stays for as long as module.json5 uses it, even if Android has dropped the permission.
	for _, name := range m.next.Permissions {
		if bytes.Contains(document.Root.JSON(), []byte(`"$string:`+reasonName(name)+`"`)) {
			reasons = append(reasons, c.reasons(name)...)
		}
	}
	return accounts, reasons, err
}

func newRequest(name string, grant res.Grant, module *syntax.Value) permissionRequest {
	if grant != res.UserGrant {
		return permissionRequest{Name: name}
	}
	scene := &usedScene{When: "inuse"}
	if strings.HasSuffix(name, "IN_BACKGROUND") {
		scene.When = "always"
	}
	for _, ability := range module.Get("abilities").List() {
		scene.Abilities = append(scene.Abilities, ability.Get("name").Text())
	}
	return permissionRequest{name, "$string:" + reasonName(name), scene}
}

// reasons words a first draft, also in Chinese if the app speaks it.
func (c *Conversion) reasons(permission string) []output {
	name := reasonName(permission)
	if c.byRef[res.Ref{Type: "string", Name: name}] != nil {
		return nil
	}
	english, chinese := "your location", "位置信息"
	for _, subject := range [][3]string{{"CAMERA", "the camera", "相机"}, {"MICROPHONE", "the microphone", "麦克风"}, {"BLUETOOTH", "Bluetooth", "蓝牙"}, {"CALENDAR", "your calendar", "日历"}} {
		if strings.Contains(permission, subject[0]) {
			english, chinese = subject[1], subject[2]
		}
	}
	outputs := []output{{folder: baseFolder, kind: "string", name: name, data: compact("Used by the features that need " + english + ".")}}
	label, _ := c.Table.Resolve(res.Application(c.Manifests, "android:label"), c.Scope())
	if strings.ContainsFunc(label, func(r rune) bool { return unicode.Is(unicode.Han, r) }) ||
		slices.ContainsFunc(c.Table.Configs(), func(config res.Config) bool { return config.Language == "zh" }) {
		outputs = append(outputs, output{folder: "zh", kind: "string", name: name, data: compact("用于需要" + chinese + "的功能。")})
	}
	return outputs
}
