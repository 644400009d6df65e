version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    lll:
      line-length: 140
      tab-width: 1
    depguard:
      # Imports run one way: ui → repl → engine ← store.
      rules:
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          deny:
            - { pkg: parley/ui, desc: the engine knows no way in }
            - { pkg: parley/repl, desc: the engine knows no way in }
            - { pkg: parley/themes, desc: the engine knows no terminal }
            - { pkg: charm.land, desc: the engine knows no terminal }
            - { pkg: github.com/charmbracelet, desc: the engine knows no terminal }
            - { pkg: github.com/spf13/cobra, desc: the engine knows no command line }
            - { pkg: parley/store, desc: the engine declares the interfaces that the store implements }
        repl:
          files: ["${base-path}/repl/*.go", "!$test"]
          deny:
            - { pkg: parley/ui, desc: the REPL sends events to a front end }
            - { pkg: parley/store, desc: the REPL works through the engine }
            - { pkg: charm.land, desc: the REPL knows no terminal }
            - { pkg: os$, desc: files are a capability that the REPL is handed }
        ui:
          files: ["${base-path}/ui/**", "!$test"]
          deny:
            - { pkg: parley/store, desc: a way in works through the engine }
        store:
          files: ["${base-path}/store/**", "!$test"]
          deny:
            - { pkg: parley/ui, desc: the store knows only the engine }
            - { pkg: parley/repl, desc: the store knows only the engine }
        sql:
          files: ["$all", "!${base-path}/store/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: all SQL is in store }
            - { pkg: github.com/mattn/go-sqlite3, desc: all SQL is in store }
        model:
          files: ["$all", "!${base-path}/engine/llm/**"]
          deny:
            - { pkg: github.com/openai/openai-go, desc: only engine/llm speaks to a model }
        http:
          files: ["$all", "!${base-path}/engine/llm/**", "!${base-path}/ui/**", "!$test"]
          deny:
            - { pkg: net/http, desc: only the model client and the ways in speak HTTP }
  exclusions:
    presets: [std-error-handling]
    rules:
      - { linters: [revive], text: "context-as-argument", source: "\\*REPL" }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
