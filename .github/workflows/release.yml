# Builds the downloads, and for a tag such as v0.1.0 puts them in a draft release.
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
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build && npm pack
        working-directory: runtimes/web
      - uses: actions/upload-artifact@v5
        with:
          name: download-npm
          path: runtimes/web/spritz-fx-*.tgz
      - uses: actions/upload-artifact@v5
        with:
          name: web-player
          path: runtimes/web/built

  native:
    needs: web
    strategy:
      # One system's failure leaves the others' downloads.
      fail-fast: false
      matrix:
        include:
          # A program needs a glibc at least as new as the one that it was built with.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          name: web-player
          path: runtimes/web/built
      - run: cargo install --locked --debug cargo-dist@0.34.0
      - run: packaging/downloads.sh ${{ matrix.target }}
      - uses: actions/upload-artifact@v5
        with:
          name: download-${{ matrix.target }}
          path: target/downloads
      - run: mkdir target/godot-project && runtimes/godot/install target/godot-project
      - uses: actions/upload-artifact@v5
        with:
          name: godot-${{ matrix.target }}
          path: target/godot-project/addons

  # One add-on has the libraries of all systems, since a game is exported for several.
  godot:
    needs: native
    runs-on: macos-15
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: godot-*
          path: built
      - run: |
          for addons in built/*; do ditto "$addons" addons; done
          library=spritz/bin/universal-apple-darwin/libspritz_godot.dylib
          lipo -create built/*-apple-darwin/"$library" -output "addons/$library"
          codesign --force --sign - "addons/$library"
          zip -r spritz-godot.zip addons
      - uses: actions/upload-artifact@v5
        with:
          name: download-godot
          path: spritz-godot.zip

  release:
    if: github.ref_type == 'tag'
    needs: [native, godot]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
