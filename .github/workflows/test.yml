name: Test

# The runners set CI, so a suite that is skipped fails unless --cannot-run names it.
on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: ./.github/actions/data
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            cannot-run: posix,mono,arm64
          - os: macos-latest
            cannot-run: glibc,mono,arm64
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: ./.github/actions/data
      - run: cargo xtask demo
      - run: cargo xtask test --cannot-run "${{ matrix.cannot-run }}"
