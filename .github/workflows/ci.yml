name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y zsh fish sqlite3
      - run: scripts/test

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build --all
      - run: npm pack --pack-destination dist/release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  run:
    needs: build
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, binary: strain-linux-x64 }
          - { os: ubuntu-24.04-arm, binary: strain-linux-arm64 }
          - { os: macos-latest, binary: strain-darwin-arm64 }
          - { os: windows-latest, binary: strain-windows-x64.exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Replay a session, install and uninstall
        shell: bash
        env:
          BINARY: release/${{ matrix.binary }}
        run: |
          chmod +x "$BINARY"
          "$BINARY" replay fixtures/claude-code-climb.jsonl
          "$BINARY" install claude-code
          "$BINARY" uninstall --purge

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, run]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
