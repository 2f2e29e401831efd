// Carries requests between the benchmark's server and this page's workers. Each POST brings the
// last reply, and is answered with the next request.
import type { Reply, Request } from './service.ts';

const workers = new Map<number, Worker>();

function deliver(id: number, request: Request): Reply | Promise<Reply> {
  const worker = workers.get(id) ?? new Worker('/worker/browser.js', { type: 'module' });
  workers.set(id, worker);
  if (request.method === 'end') {
    worker.terminate();
    workers.delete(id);
    return {};
  }
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ error: message ?? 'The worker did not load.' });
    worker.postMessage(request);
  });
}

for (let reply: Reply = {}; ; ) {
  const response = await fetch('exchange', { method: 'POST', body: JSON.stringify(reply) });
  const { id, request } = await response.json();
  reply = await deliver(id, request);
}
