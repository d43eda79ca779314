# Fails when a byte, token or request count is worse than the committed baseline.
# docs/probe.md has a workflow for a pool of your own.
name: Catalog probe

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  probe:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 24
          # scripts/pnpm installs pnpm, so there is none to ask for its cache yet.
          package-manager-cache: false

      - run: scripts/pnpm install --frozen-lockfile

      - name: Probe
        run: >-
          scripts/pnpm probe:catalog --counts 40,1000
          --baseline apps/probe/baseline.json --output "$RUNNER_TEMP/probe"

      - name: Summarise
        if: ${{ !cancelled() }}
        run: |
          if [ -f "$RUNNER_TEMP/probe/report.md" ]; then
            cat "$RUNNER_TEMP/probe/report.md" >> "$GITHUB_STEP_SUMMARY"
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: catalog-probe
          path: ${{ runner.temp }}/probe
