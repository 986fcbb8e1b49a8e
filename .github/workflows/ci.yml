name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        node: [20, latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y age attr dconf-cli dconf-gsettings-backend fish git-crypt python3-yaml stow zsh
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - if: runner.os == 'macOS'
        run: |
          brew install age chezmoi code-server fish git-crypt git-lfs go mise pipx shellcheck stow uv xz
          python3 -m pip install --break-system-packages pyyaml
      - run: bash .ci/run

  # Changes the runner's own Homebrew, so it has a machine to itself.
  real-brew:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      NIWA_REAL_BREW: /home/linuxbrew/.linuxbrew/bin/brew
      NIWA_TEST_ALL_TOOLS: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: jdx/mise-action@v2
        with:
          install: false
      - run: '"$NIWA_REAL_BREW" update'
      - run: npx -y pnpm@12.30.1 test real/homebrew

  # Changes the runner's own preferences, agents and packages, so it has a machine to itself.
  real-mac:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: brew install --cask visual-studio-code
      - run: npx -y pnpm@12.30.1 test assumptions
        env:
          NIWA_REAL_MAC: "1"
