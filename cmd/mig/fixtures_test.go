package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/internal/rig"
)

// TestFixtures gives its scripts a $BACKEND whose data is new on every request.
func TestFixtures(t *testing.T) {
	params := workflowParams("testdata/fixtures")
	params.Setup = func(env *testscript.Env) error {
		var day atomic.Int32
		backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `[{"title": "Day %d", "body": "Milk", "shareToken": "s3cr3t-s3cr3t"}]`, day.Add(1))
		}))
		env.Defer(backend.Close)
		env.Setenv("BACKEND", backend.URL)
		return rig.Setup(env)
	}
	testscript.Run(t, params)
}
