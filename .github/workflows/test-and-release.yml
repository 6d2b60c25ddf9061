name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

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
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb fonts-dejavu-core fonts-noto-core
          mapfile -t missing < <(QT_QPA_PLATFORM=xcb python -I snl_desktop/system_check.py)
          if [ "${#missing[@]}" -gt 0 ]; then sudo "${missing[@]}"; fi
      - name: Test
        run: python packaging/launch.py test

      - name: Build the Linux bundle
        if: github.ref_type == 'tag' && runner.os == 'Linux'
        run: |
          python packaging/launch.py bundle
          tar -C dist -czf "dist/snl-desktop-${GITHUB_REF_NAME#v}-linux.tar.gz" snl-desktop
      - name: Build the installer
        if: github.ref_type == 'tag' && runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          python packaging/launch.py installer
      - name: Build the app
        if: github.ref_type == 'tag' && runner.os == 'macOS'
        run: |
          python packaging/launch.py bundle
          ditto -c -k --keepParent "dist/Snakes and Ladders Lab.app" "dist/snl-desktop-${GITHUB_REF_NAME#v}-macos.zip"
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: ${{ runner.os }}
          path: dist/snl-desktop-*.*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach the three builds to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --title "$GITHUB_REF_NAME" --notes "See docs/changelog.md." snl-desktop-*
