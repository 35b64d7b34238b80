id: trap/react-conditional-hook
description: A React hook is not called on every render
severity: high
languages: [javascript, typescript]
max_per_file: 1
triggers:
  - tool: shape
    args:
      kind: call
      name: use(State|Effect|LayoutEffect|Memo|Callback|Ref|Reducer|Selector|Query|Mutation|SWR|Translation|Navigate|Router)
      source: '[''"](react|preact/hooks|next/\w+)[''"]'
      callee: $HOOK
      function: { name: '[A-Z]\w*|use[A-Z]\w*' }
      any:
        - { inside: { kind: if|loop|case, not: { condition: { has: $HOOK } } } }
        - { statement: { parent: { child: { kind: if, has: { kind: return }, precedes: $HOOK } } } }
message: '`$HOOK` is skipped on some renders, so React throws, or gives later hooks the wrong state, when the condition changes'
suggestion: Call the hook at the top of the component, before any return, and put the condition inside it.
wrong_if: the condition never changes while the component is mounted
examples:
  bad:
    - certainty: likely
      code: |-
        import { useState } from 'react';
        function Card({ user }) {
          if (!user) return null;
          const [open, setOpen] = useState(false);
          return <b>{open}</b>;
        }
  good:
    - |-
      import { useState } from 'react';
      function Card({ user }) {
        const [open, setOpen] = useState(false);
        if (!user) return null;
        return <b>{open}</b>;
      }
