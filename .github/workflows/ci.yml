name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, program: battleship }
          - { os: windows-latest, program: battleship.exe }
          - { os: macos-latest, program: battleship }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked
      - run: cargo build --locked
      - run: python -B -m unittest discover tests/portable
        env:
          BATTLESHIP: target/debug/${{ matrix.program }}

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    # The oldest C library on offer, so that the Linux program runs on the most systems.
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal --target x86_64-pc-windows-gnu && rustup default 1.95.0
      - run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" scripts/package
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
