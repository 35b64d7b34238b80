id: trap/vue-reactivity
description: A Vue value is used in a way that loses its reactivity
severity: high
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: $REF = {ref|computed|shallowRef}(...)
      source: '[''"]vue[''"]|defineProps'
      $REF:
        kind: name
        definition: { modifier: const }
        use:
          as: AT
          not: { fact: written }
          before: (\(|!|&& |\|\| |return |= )$
          any:
            - { fact: tested }
            - { parent: { kind: binary, op: '[!=]==?|[-+*/<>]', child: { fact: literal } } }
          function: $_
  - tool: shape
    args:
      is: watch($AT, $_, ...)
      $AT: ['props.{.*}', $_.value]
      source: '[''"]vue[''"]|defineProps'
      not: { text: deep }
    message: '`watch` gets the present value of `$0`, so it does not run when that is replaced. Pass `() => $0`'
  - tool: shape
    args:
      is: $PARTS = $STATE
      source: reactive\(
      $PARTS: { kind: map }
      fact: toplevel
      $STATE: { origin: reactive(...) }
    message: Destructuring copies the values out of `$STATE`, so they no longer follow it. Use `toRefs`
  - tool: shape
    args:
      kind: pair
      name: computed|methods|watch
      value: { child: { value: { syntax: arrow_function, has: { as: AT, is: 'this.{.*}' } } } }
      fact: toplevel
    message: In an arrow function `this` is not the component, so `$0` fails
message: '`$0` is a ref, which is always true and equals no plain value. Its content is `$0.value`'
suggestion: Read a ref through `value`, and give `watch` a function or a ref.
wrong_if: the value is not a ref, or later changes do not matter
examples:
  bad:
    - certainty: likely
      code: |-
        import { ref } from 'vue';
        const busy = ref(false);
        function save() { if (busy) return; send(); }
    - certainty: likely
      code: |-
        import { watch } from 'vue';
        watch(props.id, load);
    - { certainty: likely, code: 'export default { computed: { total: () => this.price * 2 } };' }
    - certainty: likely
      code: |-
        const state = reactive({ count: 0 });
        const { count } = state;
  good:
    - |-
      import { ref, watch } from 'vue';
      const busy = ref(false);
      function save() { if (busy.value) return; send(); }
      watch(() => props.id, load);
