name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tox:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        selection: ["-e lint,py311", "-e py313", "-m packages", "-e installs"]
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: sudo apt-get update && sudo apt-get install -y libportaudio2 espeak-ng postgresql
      - run: npm install --no-package-lock --prefix packages/rooms/tests/node
      # The real exports are other people's files and are not here, so the tests that need them have to be able to skip.
      - run: env -u CI uv run tox ${{ matrix.selection }}
