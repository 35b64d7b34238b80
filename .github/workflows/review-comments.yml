name: Review comments

on:
  workflow_run:
    workflows: [Review]
    types: [completed]

permissions:
  contents: read
  pull-requests: write

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # The default branch. This job can write, so it must never check out the fork's code or read its artifacts.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        continue-on-error: true
