languages: [kotlin]
sources:
  request: ['call.{parameters,receive,receiveText,receiveParameters}', 'request.queryParameters']
sinks:
  html: ['?*.respondText(0)']
  redirect: ['*.respondRedirect(0)']
routes:
  - call: ['{,routing.,this.}{get,post,put,patch,delete}']
    within: [routing, Route, Routing]
    group: [route]
    use: [authenticate]
examples:
  bad:
    - { sink: redirect, code: 'fun f() { get("/") { call.respondRedirect(call.parameters["to"]) } }' }
  good:
    - 'fun f() { get("/") { call.respondRedirect("/notes/" + call.parameters["id"]) } }'
