.PHONY: build install test lint demo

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
