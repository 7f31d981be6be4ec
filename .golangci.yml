version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, usestdlibvars]
  settings:
    errorlint:
      # The drop-ins must tell a sentinel from an error that wraps it, as the standard library does.
      comparison: false
      asserts: false
  exclusions:
    presets: [std-error-handling]
