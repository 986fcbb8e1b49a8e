name: Release

# While there are changesets, this keeps a pull request that bumps the version. Merging that publishes.
on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    outputs:
      version: ${{ steps.due.outputs.version }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npx -y pnpm@12.30.1 install --frozen-lockfile
      - id: changesets
        uses: changesets/action@v1
        with:
          version: npx -y pnpm@12.30.1 bump
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - id: due
        if: steps.changesets.outputs.hasChangesets == 'false'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(node -p "require('./package.json').version")
          gh release view "v$version" > /dev/null 2>&1 || echo "version=$version" >> "$GITHUB_OUTPUT"

  archive:
    needs: version
    if: needs.version.outputs.version != ''
    strategy:
      matrix:
        os: [macos-latest, macos-15-intel, ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npx -y pnpm@12.30.1 install --frozen-lockfile
      - run: npx -y pnpm@12.30.1 package "$RUNNER_TEMP/release"
      - name: Install the archive and run it, with no other Node
        run: |
          mkdir "$RUNNER_TEMP/home"
          env -i HOME="$RUNNER_TEMP/home" PATH=/usr/bin:/bin:/usr/sbin:/sbin \
            NIWA_RELEASE_URL="file://$RUNNER_TEMP/release" \
            sh -s -- apply --sandbox --verify --config docs/example < install.sh
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: ${{ runner.temp }}/release

  publish:
    needs: [version, archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/release
          merge-multiple: true
      - run: npx -y pnpm@12.30.1 install --frozen-lockfile
      - uses: changesets/action@v1
        with:
          publish: npx -y pnpm@12.30.1 release
          createGithubReleases: false
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - env:
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ needs.version.outputs.version }}
        run: |
          releases=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/v$VERSION
          sed "s|RELEASES=''|RELEASES='$releases'|" install.sh > "$RUNNER_TEMP/release/install.sh"
          npx -y pnpm@12.30.1 pack --pack-destination "$RUNNER_TEMP/release"
          gh release create "v$VERSION" --target "$GITHUB_SHA" --generate-notes "$RUNNER_TEMP"/release/*
