import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves files from memory on loopback. A route is its content, an HTTP status, or a handler. */
export async function serve(routes) {
  const requests = [];
  const server = createServer((incoming, response) => {
    requests.push(incoming);
    const route = routes[incoming.url] ?? 404;
    if (typeof route === 'function') route(response);
    else if (typeof route === 'number') response.writeHead(route).end();
    else response.writeHead(200, { 'content-length': Buffer.byteLength(route) }).end(route);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return { url: `http://127.0.0.1:${server.address()['port']}`, requests };
}
