#!/usr/bin/env node
import { optionsPart } from './arguments.ts';
import { EXIT } from './failure.ts';
import { run } from './program.ts';
import { complain, giveUp, report } from './report.ts';

// Node's own status for a crash is 1, which here means an invalid signature.
process.on('uncaughtException', giveUp);

const args = process.argv.slice(2);
const options = { json: optionsPart(args).includes('--json') };

// Stands unless the command reaches its end.
process.exitCode = EXIT.error;
run(args, options)
  .catch((error) => report(options, complain(error)))
  .then((exit) => {
    process.exitCode = exit;
  });
