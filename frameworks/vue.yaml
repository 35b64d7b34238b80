# A single-file component need not import it.
languages: [javascript, typescript]
sources:
  page: ['{$route,useRoute}.{query,params,hash}']
sinks:
  template: ['Vue.compile(0)']
examples:
  bad:
    - { sink: html, code: 'export default { mounted() { this.$el.innerHTML = this.$route.query.note; } };' }
  good:
    - 'export default { mounted() { this.note = this.$route.query.note; } };'
