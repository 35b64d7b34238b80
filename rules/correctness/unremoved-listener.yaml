id: correctness/unremoved-listener
description: A component adds a listener or starts a timer, and does not undo that when it goes
severity: medium
languages: [javascript, typescript]
cwe: [CWE-772]
triggers:
  - tool: unremoved-listener
message: '$what keeps running after the component is gone: $why'
suggestion: Remove it in the clean-up, with the same event and the same function.
wrong_if: the component lives as long as the page.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        class Chart extends Component {
          componentDidMount() {
            window.addEventListener('resize', this.draw);
          }
        }
    - language: javascript
      certainty: likely
      code: |
        useEffect(() => {
          document.addEventListener('keydown', onKey);
          return () => document.removeEventListener('keyup', onKey);
        }, []);
    - language: javascript
      certainty: likely
      code: |
        export default {
          mounted() {
            setInterval(this.refresh, 1000);
          },
        };
  good:
    - language: javascript
      code: |
        class Chart extends Component {
          componentDidMount() {
            window.addEventListener('resize', this.draw);
          }
          componentWillUnmount() {
            window.removeEventListener('resize', this.draw);
          }
        }
    - language: javascript
      code: |
        createApp({ mounted() { window.addEventListener('scroll', this.track); } }).mount('#page');
    - path: src/layouts/Default.js
      code: |
        export default { mounted() { setInterval(this.tick, 1000); } };
