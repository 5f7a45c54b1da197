package phone

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"mig/internal/rig/app"
)

// SampleNotes is what the sample's own backend answers. The phone has no
// network: it reaches this, and the host's loopback through reversed ports.
const SampleNotes = `[{"title":"Groceries","body":"Rice, tea and oranges"},` +
	`{"title":"Trip","body":"Book the night train"},{"title":"Reading","body":"Finish the third chapter"}]`

func (p *Phone) fetch(v *view) {
	address, err := url.Parse(p.process.baseURL + p.process.program.Endpoint)
	if err != nil || p.is(NoNetwork) {
		v.receive(nil, false)
		return
	}
	hostPort, reversed := strings.CutPrefix(p.settings[reversePrefix+"tcp:"+address.Port()], "tcp:")
	if !reversed || address.Hostname() != "127.0.0.1" && address.Hostname() != "localhost" {
		var items []app.Vars
		ok := address.Hostname() == "api.example.com" && json.Unmarshal([]byte(SampleNotes), &items) == nil
		v.receive(items, ok)
		return
	}
	address.Host = "127.0.0.1:" + hostPort
	answered := make(chan struct{})
	v.vars["status"], p.process.answered = "LOADING", answered
	go func() {
		defer close(answered)
		items, ok := get(address.String())
		defer p.lock()()
		v.receive(items, ok)
	}()
}

func get(address string) (items []app.Vars, ok bool) {
	client := http.Client{
		Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Get(address)
	if err != nil {
		return nil, false
	}
	defer response.Body.Close()
	ok = response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(&items) == nil
	return items, ok
}

func (v *view) receive(items []app.Vars, ok bool) {
	switch v.items = items; {
	case !ok:
		v.vars["status"] = "ERROR"
	case len(items) == 0:
		v.vars["status"] = "EMPTY"
	default:
		v.vars["status"] = "READY"
	}
}
