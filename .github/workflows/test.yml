name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  # The oldest Python that the package allows, and the newest.
  package:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # test-install clones the checkout
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: make test
      - run: make test-promises
      - run: make test-install

  integrations:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5 # for Spark
        with:
          distribution: temurin
          java-version: "17"
      - uses: mamba-org/setup-micromamba@v3 # with which .ci/databases fetches the two servers
        with:
          init-shell: none
      - name: Install Chrome if the runner has none
        run: command -v google-chrome || (python -m pip install playwright && playwright install chrome)
      - run: make test-frameworks
      - run: make test-browser
      - run: make test-databases
