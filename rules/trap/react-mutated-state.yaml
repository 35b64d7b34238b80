id: trap/react-mutated-state
description: React state is changed in place
severity: high
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: $LIST.{push|splice|pop|shift|unshift|sort|reverse|add|delete|set}(...)
      source: useState
      $LIST: &state { kind: name, as: VALUE, origin: { definition: '[$_, $SET] = useState(...)' } }
      function:
        has:
          is: $SET($SAME)
          $SAME: [$LIST, { kind: call, callee: { object: $LIST }, name: sort|reverse|add|set }]
  - tool: shape
    args:
      is: $PART = $_
      source: useState
      $PART:
        kind: member|index
        root: *state
      function: { has: $SET($VALUE) }
  - tool: shape
    args:
      is: $LIST.{reverse|splice}(...)
      not: { function: { text: 'set[A-Z]\w*\(\[\.\.\.\w+\]\)' } }
      $LIST:
        kind: name|member
        root:
          kind: name
          definition:
            - { value: { name: useState|useSelector|useContext } }
            - { kind: parameter, parent: { name: '[A-Z][a-z]\w*', contains: { kind: element } } }
    message: '`$0` changes `$LIST` in place, which is state or a prop, so its other readers see the change with no render'
message: '`$0` changes the state `$VALUE` in place, so React sees the same object and does not render again'
suggestion: Make a changed copy, and pass that to the setter.
wrong_if: something else causes a render, and nothing compares the old state with the new
examples:
  bad:
    - certainty: likely
      code: |-
        function List() {
          const [rows, setRows] = useState([]);
          const add = (row) => {
            rows.push(row);
            setRows(rows);
          };
        }
    - certainty: likely
      code: |-
        function Form() {
          const [user, setUser] = useState({});
          const rename = (name) => {
            user.name = name;
            setUser(user);
          };
        }
    - certainty: likely
      code: |-
        function List({ rows }) {
          return <Table rows={rows.reverse()} />;
        }
  good:
    - |-
      function List() {
        const [rows, setRows] = useState([]);
        const add = (row) => {
          const next = [...rows];
          next.push(row);
          setRows(next);
        };
      }
    - |-
      function List({ rows, setRows }) {
        const remove = (at) => {
          rows.splice(at, 1);
          setRows([...rows]);
        };
        return <Table rows={rows} onRemove={remove} />;
      }
