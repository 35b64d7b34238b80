languages: [javascript, typescript]
imports: [socket.io, ws]
sources:
  request: ['Socket.handshake']
routes:
  - { call: ['*.on if connection'], parameters: [socket.io.Socket], event: true }
  - { call: ['socket.io.Socket.on unless disconnect'], parameters: [request, ...], event: true }
examples:
  bad:
    - { sink: code, code: "require('socket.io')(1).on('connection', (peer) => peer.on('run', (line) => eval(line)));" }
  good:
    - "require('socket.io')(1).on('connection', (peer) => peer.on('disconnect', (why) => eval(why)));"
