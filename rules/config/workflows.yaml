version: 1
rules:
  - id: security/workflow-injection
    description: An outsider's text is pasted into a workflow's script
    languages: [workflow]
    severity: critical
    cwe: [CWE-94, CWE-78]
    triggers:
      - tool: workflow-injection
    message: $expression is pasted into this script before it runs, so whoever writes that text can run commands
    suggestion: "Pass it through the step's env, as in `TEXT: ${{ $expression }}`, and read the variable in quotes."
    wrong_if: only people with write access can start this job
    examples:
      bad:
        - line: 7
          code: |
            on: issues
            jobs:
              greet:
                steps:
                  - run: |
                      echo start
                      echo "${{ github.event.issue.title }}"
        - |
          on: [pull_request]
          jobs:
            greet:
              steps:
                - uses: actions/github-script@v8
                  with:
                    script: core.info('${{ github.head_ref || github.ref }}')
        - |
          on: issue_comment
          env:
            BODY: ${{ github.event.comment.body }}
          jobs:
            greet:
              steps:
                - run: echo "${{ env.BODY }}"
      good:
        - |
          on: issues
          jobs:
            greet:
              steps:
                - run: echo "$TITLE" ${{ github.event.issue.number }}
                  env:
                    TITLE: ${{ github.event.issue.title }}
                - run: echo ${{ contains(github.event.issue.title, 'bug') }} ${{ github.head_ref == 'main' }}

  - id: security/workflow-untrusted-checkout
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
        - &checkout |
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
      good:
        - *safe
        - |
          on: pull_request_target
          jobs:
            label:
              steps:
                - uses: actions/checkout@v7
                - run: ./scripts/label.sh
