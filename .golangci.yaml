version: "2"

run:
  # Tests that need more than Go are behind these tags; they are linted all the same.
  build-tags: [browser, kafka, prometheus, soak]

formatters:
  enable: [gci, gofumpt]
  settings:
    gci:
      sections:
        - standard
        - default
        - prefix(github.com/otelprovenance/otel-provenance)

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - gosec
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - whitespace
  settings:
    depguard:
      rules:
        pure-engine:
          files:
            - "**/internal/{content,engine,finding,flow,grade,join,policy,rule,step}/*.go"
            - "!$test"
          deny:
            - {pkg: go.opentelemetry.io, desc: the engine knows nothing of the Collector}
            - {pkg: net/http, desc: the engine does no I/O}
            - {pkg: os, desc: the engine does no I/O}
    gosec:
      excludes:
        - G104 # errcheck covers it
        - G115 # OTLP holds times and offsets in other integer types than Go does
        - G304 # the command line opens the files it is given
    govet:
      enable-all: true
      disable: [fieldalignment, shadow]
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test: {begin: false}
      benchmark: {begin: false}
      tb: {name: false}
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests use seeded random numbers and start the programs they test.
      - path: _test\.go$|internal/e2e/
        linters: [gosec]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
