id: trap/react-effect
description: A React effect is never cleaned up, or starts itself again
severity: medium
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: '{use(Layout)?Effect}($EFFECT, ...)'
      $EFFECT:
        kind: function
        not: [{ result: $_ }, { text: once|signal|removeEventListener|clearInterval }]
        has:
          as: AT
          is: ['{window|document}.addEventListener(...)', setInterval(...), window.setInterval(...)]
  - tool: shape
    args: { is: '{use(Layout)?Effect}($EFFECT, ...)', $EFFECT: { modifier: async } }
    message: An async effect returns a promise, which React then calls as the clean-up and fails on
  - tool: shape
    args:
      is: '{use(Layout)?Effect}($EFFECT, $LIST)'
      $EFFECT:
        body:
          not: { has: { kind: return } }
          child:
            as: AT
            is: $SET($NEW)
            $NEW: { kind: list|map }
            $SET: { definition: '[$VALUE, $_] = useState(...)' }
      $LIST: { child: $VALUE }
    message: This effect depends on `$VALUE` and always sets it to a new object, so it runs for ever
message: This effect returns no clean-up, so `$0` goes on after the component is gone, and once more for each run
suggestion: Return a function that undoes what the effect starts, and give the effect dependencies that it does not change.
wrong_if: the component lives as long as the page, and the effect runs once
examples:
  bad:
    - certainty: likely
      code: useEffect(() => { window.addEventListener('resize', measure); }, [measure]);
    - { certainty: likely, code: 'useEffect(async () => { show(await load()); }, []);' }
    - certainty: likely
      code: |-
        function List() {
          const [rows, setRows] = useState([]);
          useEffect(() => { setRows([...rows, last]); }, [rows]);
        }
  good:
    - |-
      useEffect(() => {
        window.addEventListener('resize', measure);
        return () => window.removeEventListener('resize', measure);
      }, [measure]);
