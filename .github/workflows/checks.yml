name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
        env:
          UV_CONSTRAINT: constraints.txt

  systems:
    name: A league's life, on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install --prefer-binary -c constraints.txt ".[dev]"
      - run: ladder demo --no-dashboard
      - run: ladder undo --league demo-league
      - run: ladder run --nightly --league demo-league
      - run: ladder backup demo.zip --league demo-league
      - run: ladder restore demo.zip --league restored
      - run: ladder check --league restored
      - run: ladder site public --league restored
      # The other tests kill processes, fill disks and name files as only Linux does.
      - run: >-
          python -m pytest tests/ladder tests/pipelines/readers
          tests/pipelines/steps/test_backup.py tests/pipelines/steps/test_damage.py
