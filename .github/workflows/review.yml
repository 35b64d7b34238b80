name: Review

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # The target branch's bundle does the reviewing, so that a change to dist/ does not judge itself.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.base_ref || github.event.merge_group.base_sha || github.sha }}
          persist-credentials: false
      - uses: ./
