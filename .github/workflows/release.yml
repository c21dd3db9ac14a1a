name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: gehennom }
          - { os: windows-latest, name: windows-x86_64, binary: gehennom.exe }
          - { os: macos-latest, name: macos-aarch64, binary: gehennom }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libasound2-dev pkg-config dpkg-dev
      - run: rustup update stable
      - run: cargo build --locked --profile dist --features sound
      - run: target/dist/${{ matrix.binary }} autoplay --policy monkey --seconds 10
      - run: |
          mkdir dist gehennom
          cp -r target/dist/${{ matrix.binary }} README.md LICENSE docs config gehennom
          tar czf dist/gehennom-${{ matrix.name }}.tar.gz gehennom
      - if: runner.os == 'Linux'
        run: cd dist && ../packaging/deb ../target/dist/gehennom
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
