name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  # Every check, with no test skipped.
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    container:
      image: rust:1.95-bookworm
      # The sandbox and the power cuts need namespaces and loop devices.
      options: --privileged --init --volume /dev:/dev
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt && git config --global --add safe.directory '*'
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, program: battleship.exe }
          - { os: macos-latest, program: battleship }
    env:
      BATTLESHIP_NO_SKIP: 1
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
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      # Debian 12's C library is older than the runner's, so the Linux program runs on more systems.
      - run: >-
          docker run --rm --volume "$PWD:/battleship" --workdir /battleship rust:1.95-bookworm
          sh -c 'rustup target add x86_64-pc-windows-gnu && scripts/package'
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
