id: security/workflow-untrusted-checkout
description: A workflow with secrets runs a pull request's code
languages: [workflow]
severity: critical
cwe: CWE-829
triggers:
  - tool: untrusted-checkout
message: This job holds the repository's secrets, and goes on to run the pull request's code that it checks out here
suggestion: Build the pull request under the pull_request event, and pass only its results to the privileged workflow.
wrong_if: the later steps read that code and never run it or its configuration
examples:
  bad:
    - certainty: proved
      code: &checkout |
        on: pull_request_target
        jobs:
          test:
            steps:
              - uses: actions/checkout@v7
                with:
                  ref: ${{ github.event.pull_request.head.sha }}
              - run: npm ci && npm test
    - before: &safe |
        on: pull_request
        jobs:
          test:
            steps:
              - uses: actions/checkout@v7
                with:
                  ref: ${{ github.event.pull_request.head.sha }}
              - run: npm ci && npm test
      after: *checkout
      certainty: proved
  good:
    - *safe
    - |
      on: pull_request_target
      jobs:
        label:
          steps:
            - uses: actions/checkout@v7
            - run: ./scripts/label.sh
