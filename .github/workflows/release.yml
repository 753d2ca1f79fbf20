# A tag such as v0.1.0 builds and tries the command and the wheel on each system, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-22.04 }
          - { system: linux-arm64, runner: ubuntu-22.04-arm }
          - { system: macos-arm64, runner: macos-latest }
          - { system: windows-x86_64, runner: windows-latest, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      COMMAND: ludarium${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out built --target-dir wheel-target
          manylinux: "2_28"
          rust-toolchain: 1.95.0
      - name: Build the command
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          cargo +1.95.0 build --release --locked -p ludarium
      - name: Try both
        run: |
          python .github/try_installed.py "target/release/$COMMAND"
          python -m pip install built/*.whl
          python .github/try_installed.py ludarium
      - name: Pack them
        run: |
          mkdir release
          cp built/*.whl release/
          cp "target/release/$COMMAND" .
          tar -czf "release/ludarium-${{ matrix.system }}.tar.gz" "$COMMAND" LICENSE README.md docs examples
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: release

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
