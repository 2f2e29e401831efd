// Not in app/, where `next build --webpack` of 16.5 fails on any edge route, even an empty one.
import { signs } from '../../signs.js';

export const config = { runtime: 'edge' };

export default async function handler() {
  return Response.json(await signs());
}
