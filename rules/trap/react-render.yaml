id: trap/react-render
description: JSX shows or runs something that it should not
severity: medium
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: $TEST && $VIEW
      $VIEW: { kind: element }
      parent: { kind: element }
      $TEST:
        - &count { as: COUNT, is: ['$_.{length}', { kind: name|member, sort: integer|float }] }
        - op: '&&'
          right: *count
  - tool: shape
    args:
      kind: pair
      name: on(Click|Change|Submit|Press|Close)
      parent: { kind: element }
      value:
        as: AT
        kind: call
        callee:
          - { definition: '[$_, $_] = useState(...)' }
          - { name: navigate|alert|dispatch }
          - { resolved: { body: { kind: block }, not: { result: $_ } } }
    message: '`$0` is called on every render, and not when the event happens'
  - tool: shape
    args:
      kind: pair
      name: key
      parent: { kind: element }
      value: { as: AT, is: [Math.random(), '{uuid(v4)?|nanoid}()', crypto.randomUUID()] }
    message: '`$0` gives a new key on every render, so the element is made anew and loses its state and focus'
  - tool: shape
    args:
      kind: element
      callee:
        kind: name
        name: '[A-Z]\w*'
        as: AT
        resolved:
          function: { name: '[A-Z]\w*', text: useState }
          not: { parent: { kind: call } }
          contains:
            - { kind: element, name: input|textarea|Input|TextField }
            - { kind: call, name: useState }
    message: '`$0` is defined inside another component, so each render makes it anew and it loses its state and focus'
message: When `$COUNT` is 0, this shows the digit 0 and not nothing
suggestion: Test with a comparison, pass handlers as functions, and give each element a key that lasts.
wrong_if: that never happens, or it is meant
examples:
  bad:
    - { certainty: likely, code: 'const view = <div>{rows.length && <List rows={rows} />}</div>;' }
    - certainty: likely
      code: |-
        function Menu() {
          const [open, setOpen] = useState(false);
          return <button onClick={setOpen(true)} />;
        }
    - certainty: likely
      code: const view = rows.map((row) => <Row key={Math.random()} row={row} />);
    - certainty: likely
      code: |-
        function Form() {
          const [name, setName] = useState('');
          const Field = () => <input value={name} />;
          return <Field />;
        }
  good:
    - const view = <div>{rows.length > 0 && <List rows={rows} onClick={handlerFor(rows)} />}</div>;
