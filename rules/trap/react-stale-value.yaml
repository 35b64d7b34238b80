id: trap/react-stale-value
description: A React callback reads a value from an earlier render
severity: medium
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: '{useCallback|useMemo}($CALLBACK, $LIST)'
      $LIST: { kind: list }
      not: [{ text: lint-disable }, { before: lint-(disable|ignore).*\s+.*$ }]
      $CALLBACK:
        contains: &unlisted
          kind: name
          as: VALUE
          is:
            kind: name
            definition: { is: '[$VALUE, $_] = $STATE', $STATE: { name: useState|useReducer } }
          not: [{ $LIST: { has: $VALUE } }, { definition: { under: $CALLBACK } }]
  - tool: shape
    args:
      is: useEffect($CALLBACK, $LIST)
      $LIST: { kind: list }
      $CALLBACK:
        has:
          kind: call
          name: setInterval|addEventListener|on|subscribe
          argument:
            resolved:
              contains:
                as: AT
                is: *unlisted
  - tool: shape
    args:
      is: '[$VALUE, $SET] = useState(...)'
      $SET:
        use:
          role: callee
          parent:
            fact: discarded
            argument: { not: { kind: function } }
            next:
              as: AT
              kind: call|await
              has:
                kind: call
                not: [{ callee: $SET }, { name: 'set[A-Z]\w*|log' }]
                argument: $VALUE
    message: '`$SET` changes `$VALUE` only for the next render, so this still gets the old value'
message: '`$VALUE` is not among the dependencies, so this keeps the value that it had when they last changed'
suggestion: List the value among the dependencies, or use the new value itself or the setter's function form.
wrong_if: the earlier value is the one that is wanted
examples:
  bad:
    - certainty: likely
      code: |-
        function Form() {
          const [name, setName] = useState('');
          const save = useCallback(() => send(name), []);
        }
    - certainty: likely
      code: |-
        function Clock() {
          const [count, setCount] = useState(0);
          useEffect(() => {
            const timer = setInterval(() => setCount(count + 1), 1000);
            return () => clearInterval(timer);
          }, []);
        }
    - certainty: likely
      code: |-
        function List() {
          const [page, setPage] = useState(1);
          const next = () => {
            setPage(page + 1);
            load(page);
          };
        }
  good:
    - |-
      function Form() {
        const [name, setName] = useState('');
        const save = useCallback(() => send(name), [name]);
        const clear = useCallback(() => setName(''), []);
      }
