version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, modernize, nolintlint, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      ignore-rules: [color, normalized, center, marshaling, factorize, recognize, stabilized]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
