name: Test and build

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
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a glibc as new as its builder's, so it is made on the oldest runner.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version

      # With no terminal to ask on, run.py installs no system package.
      - name: Install Qt's libraries, a display and the PDF and SVG readers
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c 'import run; print(*run.LIBRARIES.values())' |
            xargs sudo apt-get install -y --no-install-recommends \
              xvfb xauth xdotool xclip fonts-dejavu-core poppler-utils librsvg2-bin

      - name: Lint
        if: runner.os == 'Linux'
        run: python run.py lint
      - name: Test
        run: python run.py test -q
      - name: Build
        run: python run.py bundle

      - name: Try the build's commands
        run: |
          case $RUNNER_OS in
            Linux) bash .ci/try-commands dist/*/thetalab ;;
            macOS) bash .ci/try-commands dist/*/*.app/Contents/MacOS/thetalab ;;
            Windows) PYTHON=$PWD/.venv/Scripts/python.exe bash .ci/try-commands dist/*/thetalab.exe env ;;
          esac
      - name: Try the build's window, and the wheel
        if: runner.os == 'Linux'
        run: |
          xvfb-run --auto-servernum bash .ci/try-window sh dist/*/start.sh
          bash .ci/try-wheel

      - uses: actions/upload-artifact@v4
        with:
          name: thetalab-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
