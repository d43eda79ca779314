# Started by hand. With changesets pending, it opens a pull request that raises the versions.
# Once that is merged, a second run publishes. scripts/release.slow.test.ts runs the steps that have an id.
name: Release

on:
  workflow_dispatch:

concurrency: release

permissions:
  contents: read

jobs:
  release:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: release
    permissions:
      contents: write
      pull-requests: write
    env:
      GIT_AUTHOR_NAME: github-actions[bot]
      GIT_AUTHOR_EMAIL: github-actions[bot]@users.noreply.github.com
      GIT_COMMITTER_NAME: github-actions[bot]
      GIT_COMMITTER_EMAIL: github-actions[bot]@users.noreply.github.com
    steps:
      - uses: actions/checkout@v5
        with:
          # The changelog names the commit that added each changeset.
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 24
          # scripts/pnpm installs pnpm, so there is none to ask for its cache yet.
          package-manager-cache: false

      - id: install
        run: scripts/pnpm install --frozen-lockfile

      - name: Raise the versions
        id: version
        run: |
          if ls .changeset/*.md >/dev/null 2>&1; then
            scripts/pnpm changeset version
            git add --all
            git commit --message "Raise the packages' versions"
            echo raised=true >> "$GITHUB_OUTPUT"
          fi

      - name: Open a pull request
        if: steps.version.outputs.raised
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git switch --create "release/$GITHUB_RUN_ID"
          git push --set-upstream origin HEAD
          gh pr create --fill

      - name: Test
        if: ${{ !steps.version.outputs.raised }}
        run: scripts/pnpm test

      - name: Publish
        id: publish
        if: ${{ !steps.version.outputs.raised }}
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#*:}:_authToken" "$NPM_TOKEN"
          scripts/pnpm build --filter='./packages/*'
          scripts/pnpm changeset publish

      - name: Push the tags
        if: ${{ !cancelled() && steps.publish.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git push origin --tags
