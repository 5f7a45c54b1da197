.PHONY: build install test lint

build:
	go build -o bin/ ./cmd/mig

install:
	go install ./cmd/mig

test:
	go test ./...

lint:
	go vet ./...
	golangci-lint run
