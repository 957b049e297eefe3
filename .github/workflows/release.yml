# Builds a wheel and a program for each system, and tries both there. A version's tag also drafts a release.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # zig links against an older glibc than the machine has.
          - runner: ubuntu-latest
            target: x86_64-unknown-linux-gnu
            wheel: --zig --compatibility manylinux_2_28
            program: zigbuild --target x86_64-unknown-linux-gnu.2.28
          - runner: macos-latest
            target: aarch64-apple-darwin
            program: build --target aarch64-apple-darwin
          - runner: macos-15-intel
            target: x86_64-apple-darwin
            program: build --target x86_64-apple-darwin
          - runner: windows-latest
            target: x86_64-pc-windows-msvc
            program: build --target x86_64-pc-windows-msvc
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: 1.95.0
      # The program then needs no runtime of Visual C++.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: '3.10'
      - name: Install the tools
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          pip install 'maturin==1.*'
      - name: Install zig
        if: runner.os == 'Linux'
        run: pip install 'ziglang==0.15.*' cargo-zigbuild
      - name: Test what differs between systems and processors
        run: cargo test --locked --package diathesis-system --package diathesis-parser
      - name: Build
        run: |
          maturin build --release --manifest-path crates/python/Cargo.toml --target "$TARGET" --out dist ${{ matrix.wheel }}
          cargo ${{ matrix.program }} --release --locked --package diathesis
      - name: Pack the program
        run: |
          program=target/$TARGET/release/diathesis archive=gztar
          if [ "$RUNNER_OS" = Windows ]; then program=$program.exe archive=zip; fi
          mkdir packed
          cp "$program" README.md LICENSE crates/python/NOTICE* packed
          python -c "import shutil; shutil.make_archive('dist/diathesis-$TARGET', '$archive', 'packed')"
      - name: Try both
        run: |
          pip install --no-index dist/*.whl
          packed/diathesis run-experiment
          packed/diathesis valency crates/parser/tests/it/sentences.txt --output program.csv
          python -m diathesis valency crates/parser/tests/it/sentences.txt --output wheel.csv
          cmp program.csv wheel.csv
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum diathesis-* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes 'See CHANGELOG.md.' dist/*
