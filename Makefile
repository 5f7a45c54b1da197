.PHONY: build install test lint demo test-agents

build:
	go build -o bin/ ./cmd/mig

install:
	go install ./cmd/mig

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
