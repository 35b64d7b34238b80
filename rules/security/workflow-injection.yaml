id: security/workflow-injection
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
