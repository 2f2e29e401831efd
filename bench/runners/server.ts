// Serves dist and the workers on loopback, and passes requests to pages (see worker/page.ts).
import { EventEmitter, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { root } from '../../scripts/modules.ts';

const PAGE = '<!doctype html><script type="module" src="/worker/page.js"></script>';

export async function startServer(workers: string) {
  /** Emits a browser's name, with its page's reply and the response that the page waits for. */
  const exchanges = new EventEmitter();
  const server = createServer(async (request, response) => {
    // A page that is isolated gets a finer clock.
    response.setHeader('cross-origin-opener-policy', 'same-origin');
    response.setHeader('cross-origin-embedder-policy', 'require-corp');
    const [, top, path = ''] = /^\/(\w+)\/((?:\w+\/)?\w[\w.-]*)$/.exec(request.url ?? '') ?? [];
    if (path === 'exchange') return exchanges.emit(top, await text(request), response);
    if (path === 'page') return response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    const file = join(top === 'worker' ? workers : join(root, 'dist'), path);
    const body = await readFile(file).catch(() => undefined);
    const type = path.endsWith('.js') ? 'text/javascript' : 'application/octet-stream';
    return response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    exchanges,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
