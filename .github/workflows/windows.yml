name: Windows

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  portable:
    runs-on: windows-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the zip
        run: python start.py portable --out dist/cner-windows.zip
      - name: Use it, and run the tests in it
        run: .venv/Scripts/python -m tools.portable.check dist/cner-windows.zip --tests
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: windows
          path: dist/

  install:
    runs-on: windows-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install from the checkout
        run: python start.py --help
      - name: Install a wheel elsewhere, and run the demo, training and an export
        run: .venv/Scripts/python -m tools.check_install wheel
