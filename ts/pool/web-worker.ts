import { serve } from './service.ts';

const scope = globalThis as unknown as Worker;
const answer = serve(scope);
scope.addEventListener('message', ({ data }) => answer(data));
