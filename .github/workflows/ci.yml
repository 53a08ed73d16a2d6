name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: ['20', '22', '24.24', '26']
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: bash .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag besace .
      - name: Start the image's playground, which loads the whole bot
        run: |
          docker run --detach --name besace besace playground
          timeout 60 sh -c 'until docker logs besace | grep "is open"; do sleep 1; done'
          docker stop besace
          test "$(docker wait besace)" = 0
