# Nuxt and Nitro supply its functions without an import.
languages: [javascript, typescript]
sources:
  request: ['{,h3.}{getQuery,readBody,readRawBody,readFormData,readMultipartFormData,getRouterParam,getRouterParams}()']
sinks:
  url: ['$fetch(0)', '{,h3.}{proxyRequest,sendProxy}(1)']
  redirect: ['{,h3.}sendRedirect(1)']
examples:
  bad:
    - { sink: url, code: 'export default defineEventHandler((event) => $fetch(getQuery(event).url));' }
  good:
    - 'export default defineEventHandler((event) => $fetch(`/api/notes/${getQuery(event).id}`));'
