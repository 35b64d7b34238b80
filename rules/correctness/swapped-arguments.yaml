id: correctness/swapped-arguments
description: An argument is named after another parameter than the one that gets it
severity: medium
languages: [javascript, typescript, python, java, kotlin, csharp, go, rust, php, ruby, c, cpp]
cwe: [CWE-683]
triggers:
  - tool: swapped-arguments
message: '`$argument` is passed as `$parameter`, though `$function` has a parameter `$meant`'
suggestion: Pass the arguments in the order that $place declares.
wrong_if: The two are exchanged on purpose.
examples:
  bad:
    - certainty: likely
      files:
        members.js: export function join(teamId, userId) { return teamId + userId; }
      code: |
        import { join } from './members';
        export const accept = (invite) => join(invite.userId, invite.teamId);
      fixed: |
        import { join } from './members';
        export const accept = (invite) => join(invite.teamId, invite.userId);
    - language: python
      certainty: likely
      code: |
        def fetch(url, retries=3, timeout=10): return url
        def load(url, timeout): return fetch(url, timeout)
    - language: java
      certainty: likely
      files:
        Mail.java: class Mail { static void send(String subject, String body) {} }
      code: class A { void run(Note note) { Mail.send(note.getBody(), note.getSubject()); } }
  good:
    - |
      function link(source, target) { return [source, target]; }
      function linkBoth(source, target) { link(source, target); link(target, source); }
    - |
      function size(width, height) { return width / height; }
      function rotated(width, height) { return size(height, width); }
    - language: python
      code: |
        def gcd(larger, smaller): return gcd(smaller, larger) if larger < smaller else 1
