import { run } from './run.js';

// Beside an idle pool, Bun 1.3.11 sometimes exits while a call of crypto.subtle is under way.
const alive = setTimeout(() => {}, 200_000);

run().then((result) => {
  clearTimeout(alive);
  console.log(JSON.stringify(result));
});
