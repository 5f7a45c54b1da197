package setup

import (
	"regexp"
	"slices"
	"strings"

	"mig/inventory/syntax"
)

func (h Host) serverPart() part {
	if h == Codex {
		return tomlServer{hashBlock("mcp", codexServer)}
	}
	return jsonServer{}
}

// jsonServer is the entry of mig mcp among a project's MCP servers.
type jsonServer struct{}

const serverEntry = `{"command": "mig", "args": ["mcp"]}`

func (jsonServer) add(text []byte) ([]byte, error) {
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	servers, err := d.container(syntax.Object, "mcpServers")
	if err == nil && servers.Get("mig") == nil {
		d.append(servers, "mig", serverEntry)
	}
	return d.text, err
}

func (jsonServer) remove(text []byte) ([]byte, error) {
	if !strings.Contains(string(text), `"mig"`) {
		return text, nil
	}
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	switch entry := d.root.Get("mcpServers", "mig"); {
	case entry == nil:
		return text, nil
	case !d.holds(entry, serverEntry):
		return text, kept{`the server "mig" was edited, so it stays`, "delete it by hand"}
	default:
		d.delete(slices.Index(d.root.Get("mcpServers").Items, entry), "mcpServers")
		return d.remainder(), nil
	}
}

// Codex gives a tool a minute, and a server none of the variables that builds need, unless told otherwise.
const codexServer = `[mcp_servers.mig]
command = "mig"
args = ["mcp"]
tool_timeout_sec = 3600
env_vars = ["JAVA_HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT", "DEVECO_SDK_HOME"]`

// tomlServer is the same entry as a table at the end of a TOML file.
type tomlServer struct{ block }

func (s tomlServer) add(text []byte) ([]byte, error) {
	// TOML forbids a second definition of a table, and Codex then does not start.
	switch {
	case s.isIn(text):
	case regexp.MustCompile(`(?m)^\s*\[?\s*mcp_servers\s*\.\s*["']?mig["']?\s*[\].=]|^\s*\[mcp_servers\].*\n(?:[^\[\n].*\n|\n)*\s*["']?mig["']?\s*[.=]`).Match(text):
		return text, nil
	case regexp.MustCompile(`(?m)^\s*mcp_servers\s*=`).Match(text):
		return text, kept{"mcp_servers is an inline table, so mig's server was not added", `add mig = { command = "mig", args = ["mcp"] } to it`}
	}
	return s.block.add(text)
}

func (s tomlServer) remove(text []byte) ([]byte, error) {
	// A key below the block belongs to mig's table, and would pass to the table above.
	if regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(s.end()) + `(\s|#.*\n)*[^\s#\[]`).Match(text) {
		return text, kept{"keys were added to the server mig, so it stays", "delete it by hand"}
	}
	return s.block.remove(text)
}
