import { Socket } from 'node:net';

// Wine 8 fails each connection that asks for TCP keep-alive, as all of fetch's do.
Socket.prototype.setKeepAlive = function () {
  return this;
};
