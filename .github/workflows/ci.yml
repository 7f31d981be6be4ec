name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26.x"
          cache-dependency-path: "**/go.sum"
      - run: bash .ci/suites "$RUNNER_TEMP/suites"
      - run: JINK_SUITES=$RUNNER_TEMP/suites bash .ci/run
      - run: bash .ci/run slow s390x noavx2

  # The NEON kernel on a real processor.
  arm64:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26.x"
          cache-dependency-path: "**/go.sum"
      - run: bash .ci/suites "$RUNNER_TEMP/suites"
      - run: JINK_SUITES=$RUNNER_TEMP/suites JINK_PACKAGES=./... bash .ci/run test suites stdsuite
      - run: bash .ci/run checked
      - run: make quick
