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
      certainty: proved
      code: |
        on: issues
        jobs:
          greet:
            steps:
              - run: |
                  echo start
                  echo "${{ github.event.issue.title }}"
    - certainty: likely
      code: |
        on: [pull_request]
        jobs:
          greet:
            steps:
              - uses: actions/github-script@v8
                with:
                  script: core.info('${{ github.head_ref || github.ref }}')
    - certainty: proved
      code: |
        on: issue_comment
        env:
          BODY: ${{ github.event.comment.body }}
        jobs:
          greet:
            steps:
              - run: echo "${{ env.BODY }}"
    - line: 6
      certainty: proved
      code: |
        on: issues
        jobs:
          greet:
            steps:
            - run: >
                echo "${{ github.event.issue.title
                || 'untitled' }}"
    - certainty: proved
      code: |
        on: pull_request_target
        jobs:
          greet:
            steps:
              - run: echo "${{ !github.event.pull_request.draft && format('on {0}', env.BRANCH) || '' }}"
                env:
                  BRANCH: ${{ github['head_ref'] }}
    - certainty: likely
      code: |
        on: [push, issues]
        jobs:
          greet:
            steps:
              - run: echo "${{ github.event.head_commit.message }}"
    - certainty: likely
      code: |
        on: issue_comment
        jobs:
          deploy:
            if: github.event.comment.author_association == 'OWNER'
            steps:
              - run: ./deploy "${{ github.event.comment.body }}"
  good:
    - |
      on:
        workflow_run:
          workflows: [tests]
          branches: [main, next]
      jobs:
        publish:
          steps:
            - run: echo ${{ github.event.workflow_run.head_branch }}
    - |
      on: pull_request_target
      jobs:
        build:
          steps:
            - run: make ${{ github.event.pull_request.body && 'NOTES=1' || '' }}
            - run: make ${{ (github.head_ref || 'main') != 'x' }} ${{ 'a || github.head_ref' }}
            - run: make ${{ startsWith(format('{0}/', github.head_ref), 'fix/') && 'FIX=1' }}
            - run: make # was ${{ github.head_ref }}
    - |
      on: issues
      jobs:
        greet:
          steps:
            - env:
                NAME: ${{ github.event.issue.title }}
              run: echo "$NAME"
            - env:
                NAME: fixed
              run: echo ${{ env.NAME }}
    - |
      on: issues
      jobs:
        greet:
          steps:
            - run: echo "$TITLE" ${{ github.event.issue.number }}
              env:
                TITLE: ${{ github.event.issue.title }}
            - run: echo ${{ contains(github.event.issue.title, 'bug') }} ${{ github.head_ref == 'main' }}
