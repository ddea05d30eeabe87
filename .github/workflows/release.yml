# A tag such as v0.1.0 builds every package into a draft release. A run started by hand only builds them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # npm installs native modules for the machine it runs on, so each system and processor builds its own.
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node --print "require('./package.json').version")"
      - run: npm ci --no-audit --no-fund
      - run: npm run check
        if: runner.os == 'Linux'
      - run: npm run package -- --publish never
      - name: Check that the scrcpy server is inside
        run: ls out/scrcpy/scrcpy-server-v*
      - name: Check that the package's command line works
        run: |
          launcher=$(find dist -type f \( -name tapscope -o -name tapscope.cmd \) | head -1)
          "$launcher" replay resources/examples/1-checkout --demo --approve never
      - run: npm pack --pack-destination dist
        if: runner.os == 'Linux'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/tapscope-*
            !dist/*.blockmap

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum tapscope-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes tapscope-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
