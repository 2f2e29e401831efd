// The command line's grammar and help.
import { Command, CommanderError, Option } from 'commander';
import { checkArguments } from './arguments.ts';
import { verify } from './commands/verify.ts';
import { EXIT, usageError } from './failure.ts';
import { toUsageError } from './parse-error.ts';
import { NEW, PASSPHRASE_VARIABLE } from './passphrase.ts';
import { expandPattern } from './patterns.ts';
import { type ReportOptions, report } from './report.ts';
import { checkNewName, IS_WINDOWS } from './windows.ts';

/** The build writes it in. */
declare const PACKAGE_VERSION: string;

const EPILOGUE = `
Example:
  lattice-sign keygen --out key.pem
  lattice-sign pubkey key.pem --out key.pub
  lattice-sign sign --key key.pem release.tar
  lattice-sign verify --key key.pub release.tar

A FILE of '-' is standard input. A passphrase comes from --passphrase-file, from
${PASSPHRASE_VARIABLE} or from a prompt.
Exit status: 0 for success or valid, 1 for invalid, 2 for any other error.`;

/** Only verify is part of the command's start. */
const later =
  (name: keyof typeof import('./commands/others.ts')) =>
  async (...args: never[]) =>
    Reflect.apply((await import('./commands/others.ts'))[name], null, args);

const format = () =>
  new Option(
    '--format <format>',
    'by default, what the extension of --out says, or else pem',
  ).choices(['pem', 'der', 'jwk']);

/** Commander spreads its arguments into a call, which overflows the stack if there are very many. */
const MAX_PARSED_OPERANDS = 1000;

const JSON_OUTPUT = ['--json', 'print the result as one JSON document'] as const;
const PAPER = ['--paper', "allow the papers' own sets, which are for study"] as const;
const CONTEXT = [
  '--context <text>',
  'what the signature is for; both sides give the same',
] as const;

const expanded = (files: string[]) => (IS_WINDOWS ? files.flatMap(expandPattern) : files);

/** Returns the exit status. */
export async function run(args: string[], reportOptions: ReportOptions): Promise<number> {
  const help = new Option('-h, --help', 'display help for command');
  // The help or the version, which commander follows with a throw.
  let answer = '';
  let exit: number = EXIT.error;
  const version = PACKAGE_VERSION;
  const program = new Command('lattice-sign')
    .description('Sign and verify files with post-quantum lattice signatures.')
    .version(version)
    .option(...JSON_OUTPUT)
    .option(...PAPER)
    .addHelpOption(help)
    // Or else `verify --version` would exit with 0.
    .enablePositionalOptions()
    .addHelpText('after', EPILOGUE)
    .configureOutput({
      writeOut: (text) => {
        answer += text;
      },
      outputError: () => {},
    })
    .exitOverride();

  /** `action` is given the command's arguments, and then its options with the global ones. */
  function command(usage: string, summary: string, action: (...args: never[]) => unknown) {
    const added = program
      .command(usage)
      .description(summary)
      .option(...JSON_OUTPUT)
      .option(...PAPER);
    return added.action(async () => {
      checkNewName(added.opts().out ?? '');
      const given = added.processedArgs.map((arg) =>
        Array.isArray(arg) ? expanded(arg.concat(moreFiles)) : arg,
      );
      exit = await Reflect.apply(action, null, [...given, added.optsWithGlobals()]);
    });
  }

  const withKeys = [
    command('keygen', 'write a new private key', later('keygen'))
      .option('--scheme <name>', "one of those that 'schemes' lists", 'ML-DSA-65')
      .requiredOption('--out <file>', 'where to write it; never over an existing file')
      .addOption(format())
      .option('--encrypt', 'protect it with a passphrase'),
    command('pubkey <key>', "print a key's public key", later('pubkey'))
      .option('--out <file>', 'where to write it; never over an existing file', '-')
      .addOption(format()),
    command('fingerprint <key>', "print the SHA-256 of a key's public key", later('fingerprint')),
    command(
      'convert <key>',
      'copy a private key, in another format or with another passphrase',
      later('convert'),
    )
      .requiredOption('--out <file>', 'where to write it; never over an existing file')
      .addOption(format())
      .option('--encrypt', 'set or change the passphrase; without this, it stays as it is')
      .option(`${NEW.option} <file>`, `the same, with no prompt; or set ${NEW.variable}`)
      .option('--remove-passphrase', 'write an encrypted key in the clear'),
    command('sign <FILE...>', 'write the signature of each FILE to FILE.sig', later('sign'))
      .requiredOption('--key <file>', 'the private key')
      .option(...CONTEXT)
      .option('--out <file>', "where to write one FILE's signature; '-' is standard output")
      .addOption(
        new Option('--encoding <encoding>', "the signature's encoding")
          .choices(['raw', 'base64', 'hex'])
          .default('raw'),
      )
      .option('--deterministic', 'leave out the fresh randomness')
      .option('--force', "also replace what is no signature of the key's set; never a private key"),
    command('verify <FILE...>', 'check each FILE against FILE.sig', verify)
      .option('--key <file>', 'the public key')
      .option(
        '--keyring <file>',
        'several public PEM keys or a JWK Set, any of which may have signed',
      )
      .option('--signature <file>', "where to read one FILE's signature: raw, base64 or hex")
      .option(...CONTEXT),
  ];
  for (const added of withKeys) {
    added.option('--passphrase-file <file>', "a file whose first line is the key's passphrase");
  }
  command('schemes', 'list the signature schemes', later('listSchemes'));

  const options = [program, ...program.commands].flatMap((each) => each.options);
  const operands = checkArguments(args, [help, ...options]);
  const [name, ...files] = operands.map((place) => args[place]);
  const withheld = new Set(operands.slice(MAX_PARSED_OPERANDS));
  const moreFiles = args.filter((_, place) => withheld.has(place));
  const parsed = args.filter((_, place) => !withheld.has(place));
  try {
    await program.parseAsync(parsed, { from: 'user' });
    return exit;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (answer === '') throw toUsageError(error, parsed);
    // A status of 0 would say that these files are signed, or valid.
    if (files.length > 0 && name !== 'help') {
      throw usageError('No file was read. Give --help or --version without files.');
    }
    const line = answer.trimEnd();
    const fields = error.code === 'commander.version' ? { version } : { help: line };
    return report(reportOptions, { line, fields });
  }
}
