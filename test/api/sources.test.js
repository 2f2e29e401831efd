// A stream is signed whole or not at all, and a call that fails leaves nothing open.
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { connect, createServer } from 'node:net';
import { Readable } from 'node:stream';
import { glp1024 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { failure } from '../support/sets.js';

const { privateKey, publicKey } = await glp1024.generateKeyPair();
const codeOf = async (call) => (await failure(call)).code;

async function* generate(chunks) {
  yield* chunks;
}

const KINDS = {
  'a web stream': (chunks) => ReadableStream.from(chunks),
  'a Node stream': (chunks) => Readable.from(chunks),
  'a generator': generate,
};

describe.each(Object.entries(KINDS))('%s', (kind, sourceOf) => {
  it.each([[['a', 'b']], [[]]])('of %j signs once, and is then refused', async (chunks) => {
    const source = sourceOf(chunks);
    const signature = await privateKey.signStream(source);
    expect(publicKey.verify(signature, chunks.join(''))).toBe(true);
    expect(await codeOf(() => privateKey.signStream(source))).toBe('INVALID_ARGUMENT');
    const ofNothing = privateKey.sign('');
    expect(await codeOf(() => publicKey.verifyStream(ofNothing, source))).toBe('INVALID_ARGUMENT');
  });

  it('goes whole to the first of two calls', async () => {
    const source = sourceOf(['a', 'b', 'c', 'd']);
    const first = privateKey.signStream(source);
    expect(await codeOf(() => privateKey.signStream(source))).toBe('INVALID_ARGUMENT');
    expect(publicKey.verify(await first, 'abcd')).toBe(true);
  });

  if (kind === 'a generator') return;

  it.each([1, Infinity])('is refused once others have read %d of its chunks', async (count) => {
    const source = sourceOf(['a', 'b']);
    const options = { preventCancel: true, destroyOnReturn: false };
    let read = 0;
    for await (const _ of source.values?.(options) ?? source.iterator(options)) {
      if (++read === count) break;
    }
    expect(await codeOf(() => privateKey.signStream(source))).toBe('INVALID_ARGUMENT');
  });

  it('is refused once it is cancelled', async () => {
    const source = sourceOf(['a']);
    await (source.cancel?.() ?? source.destroy());
    expect(await codeOf(() => privateKey.signStream(source))).toBe('INVALID_ARGUMENT');
  });
});

it('takes a Blob, or an iterable that starts afresh, any number of times', async () => {
  for (const source of [new Blob(['ab']), { [Symbol.asyncIterator]: () => generate(['a', 'b']) }]) {
    expect(await publicKey.verifyStream(await privateKey.signStream(source), source)).toBe(true);
  }
});

it.each([
  ['detached', (buffer) => structuredClone(buffer, { transfer: [buffer] })],
  ['shrunk', (buffer) => buffer.resize(1_500_000)],
])('refuses a chunk that is %s while it is hashed', async (_, spoil) => {
  const buffer = new ArrayBuffer(3e6, { maxByteLength: 3e6 });
  const onProgress = () => buffer.byteLength === 3e6 && spoil(buffer);
  const source = generate([new Uint8Array(buffer)]);
  expect(await codeOf(() => privateKey.signStream(source, { onProgress }))).toBe(
    'INVALID_ARGUMENT',
  );
});

it('closes a stalled socket when its call is aborted', async () => {
  const server = createServer((socket) => socket.write('a'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const socket = connect(server.address().port, '127.0.0.1');
  const controller = new AbortController();
  const onProgress = () => setImmediate(() => controller.abort('stop'));
  const options = { signal: controller.signal, onProgress };
  expect(await failure(() => privateKey.signStream(socket, options))).toBe('stop');
  expect(socket.destroyed).toBe(true);
  await new Promise((done) => server.close(done));
});

describe('a call that fails before it reads', async () => {
  const disposed = (await glp1024.generateKeyPair()).privateKey;
  disposed.dispose();

  it.each([
    [
      'an aborted signal',
      (source) => privateKey.signStream(source, { signal: AbortSignal.abort() }),
    ],
    ['a misspelt option', (source) => privateKey.signStream(source, { contxt: '' })],
    ['a disposed key', (source) => disposed.signStream(source)],
    ['a signature that is no bytes', (source) => publicKey.verifyStream('a', source)],
  ])('closes its file, for %s', async (_, call) => {
    // A missing file's error comes later, and must not end the process.
    for (const path of [import.meta.filename, `${import.meta.filename}.missing`]) {
      const file = createReadStream(path);
      await failure(() => call(file));
      await expect.poll(() => file.closed).toBe(true);
    }
    let cancelled = false;
    await failure(() => call(new ReadableStream({ cancel: () => (cancelled = true) })));
    expect(cancelled).toBe(true);
  });
});
