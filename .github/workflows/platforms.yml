name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      # As Git for Windows is set up by default.
      - run: git config --global core.autocrlf true
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
      - name: npm start
        run: |
          npm start &
          until curl --silent --fail http://localhost:5173/ | grep "<title>howalike"; do
            kill -0 $!
            sleep 5
          done
          kill $!
      - run: npm test
