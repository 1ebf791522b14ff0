name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, because a bundle needs a glibc at least as new as the one it was built on.
        os: [ubuntu-24.04, windows-latest, macos-26, macos-26-intel]
        python: ["3.11", "3.13", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: python packaging/bootstrap.py lint
      - run: python packaging/bootstrap.py test
      - if: matrix.python == '3.13' && runner.os == 'Windows'
        run: choco install nsis --no-progress
      - if: matrix.python == '3.13'
        run: python packaging/bootstrap.py bundle
      - if: matrix.python == '3.13' && runner.os == 'Linux'
        run: |
          sudo apt-get install -y xvfb xdotool xclip desktop-file-utils appstream
          xvfb-run -a packaging/linux/try-bundle.sh
      - if: matrix.python == '3.13'
        uses: actions/upload-artifact@v6
        with:
          name: fato-desk-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.exe
            dist/*.tar.gz
            dist/*.zip
