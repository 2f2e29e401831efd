// The worker in a browser.
import { answer, createService } from './service.ts';

const service = createService((entry) => import(new URL(`/dist/${entry}.js`, location.href).href));

addEventListener('message', async ({ data }) => postMessage(await answer(service, data)));
