.PHONY: build install test lint demo test-agents dist bench

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS = -X main.release=$(VERSION)

build:
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/mig

install:
	go install -ldflags '$(LDFLAGS)' ./cmd/mig

test:
	go test ./...

lint:
	go vet ./...
	golangci-lint run

demo: build
	go run ./internal/rig/demo bin/mig

# Installs the real Claude Code and Codex from npm, and runs them against a scripted model.
test-agents:
	go test -tags agents -count=1 -timeout 20m -run Agents ./cmd/mig

# An archive for this machine, and one for Windows if mingw-w64 is installed.
dist:
	VERSION='$(VERSION)' .ci/dist

# Peers are taken from PATH. BENCH_FLAGS names real inputs: see docs/performance.md.
bench: build
	go run ./internal/rig/bench $(BENCH_FLAGS) bin/mig
