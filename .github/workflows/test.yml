# The tests on each system, with the Electron that the packages carry, and the doctor's full check on an emulator.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # The runners come with Chrome, OpenSSL and the Android SDK.
      - name: Put adb on the path
        run: echo "$ANDROID_HOME/platform-tools" >>"$GITHUB_PATH"
      - name: Install ffmpeg and a display, and let Electron have its sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends ffmpeg xvfb
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: brew install ffmpeg
        if: runner.os == 'macOS'
      - run: choco install ffmpeg --no-progress
        if: runner.os == 'Windows'
      - run: npm ci --no-audit --no-fund
      - name: Download Electron
        run: node --print "require('electron')"
      - run: npm run check
        if: runner.os == 'Linux'
      # Without its pretest, which would install and build again.
      - run: npm test --ignore-scripts && npm run test:slow
        env:
          # With CI=true a skipped test fails, and the real screens that some tests read are not in the repository.
          CI: 'false'

  emulator:
    strategy:
      fail-fast: false
      matrix:
        api-level: [29, 35]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --no-audit --no-fund
      - name: Let the emulator use KVM
        run: |
          echo 'KERNEL=="kvm", GROUP="kvm", MODE="0666", OPTIONS+="static_node=kvm"' | sudo tee /etc/udev/rules.d/99-kvm.rules
          sudo udevadm control --reload-rules
          sudo udevadm trigger --name-match=kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api-level }}
          target: google_apis
          arch: x86_64
          profile: pixel_6
          script: node out/main/cli.cjs doctor --full --fast-reader >doctor.txt
      - name: Show the report
        if: ${{ !cancelled() }}
        run: tee -a "$GITHUB_STEP_SUMMARY" <doctor.txt
