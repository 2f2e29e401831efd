import { signs } from '../../../signs.js';

export const runtime = 'edge';

export const POST = async () => Response.json(await signs());
