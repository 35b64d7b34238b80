import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import"./chunk-SORVOMMK.js";var EXITS={javascript:["process.exit",'throw new Error("failed");'],typescript:["process.exit",'throw new Error("failed");'],python:["os._exit",'raise RuntimeError("failed")'],java:["System.exit","throw new IllegalStateException();","class A { void f() { @ } }"],go:["os.Exit","return err","func f() error { @ }"],rust:["process::exit","return Err(error);","fn f() { @ }"],kotlin:["exitProcess",'error("failed")',"fun f() { @ }"],c:["_exit","return -1;","int f() { @ }"],cpp:["std::exit",'throw std::\
runtime_error("failed");',"void f() { @ }"],csharp:["Environment.Exit","throw new InvalidOperationException();","class A { void F() { @ } }"],php:["posix_kill","throw new RuntimeException();"],ruby:["exit!",'raise "failed"']},OPENING=`# How open-code-review reviews this repository. The built-in rules apply unless they are changed here.
#   ocr rules list    shows the rules in force
#   ocr rules check   validates this file
#   ocr rules test    runs its examples
version: 1

# scope:
#   exclude: ['legacy/**']

rules:
  # To change a built-in rule, give its id and what differs:
  # - id: correctness/debug-leftover
  #   severity: off

  # A regular expression. Only critical findings fail a review by default.
  - id: team/do-not-merge
    description: A note says that this code is not ready
    severity: high
    triggers:
      - pattern: '\\bDO NOT (MERGE|SUBMIT)\\b'
    suggestion: Finish the work, and delete the note.
    examples:
      bad: ['// DO NOT MERGE: points at staging']
      good: ['// Merges the two lists']
`;function starterPolicy(languages){let rules=languages.map(language=>{let[call,good,around="@"]=EXITS[language],bad=`${call}(1)${good.endsWith(";")?";":""}`;return`
  # A code pattern. $NAME stands for one piece of code, and $$$ for any number.
  - id: team/no-exit-${language}
    description: Library code does not end the process
    languages: [${language}]
    paths: ['lib/**']
    severity: medium
    triggers:
      - ast: ${call}($$$)
    suggestion: Report the failure to the caller.
    examples:
      bad: ['${around.replace("@",bad)}']
      good: ['${around.replace("@",good)}']
`});return OPENING+rules.join("")}export{starterPolicy};
