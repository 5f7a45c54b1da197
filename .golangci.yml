version: "2"
run:
  build-tags: [agents]
linters:
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, modernize, nolintlint, testifylint, unconvert, unparam, usetesting, wastedassign]
  settings:
    misspell:
      # Identifiers follow the platforms (color); prose is British (colour).
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
