// Browsers change some names as they save a file, each in its own way, and do not say so.

/** Windows refuses most of these, and a browser may replace any. */
const CHANGED_CHARACTERS = /["%*/:<>?\\|~\p{C}]/gu;

/** Windows' devices and its shell's own files, and shortcuts. */
const CHANGED_STEMS =
  /^(?=(con|prn|aux|nul|com\d|lpt\d|clock\$)(\.|$)|(desktop\.ini|thumbs\.db)$)/i;
const CHANGED_ENDINGS = /\.(?=(lnk|local|scf|url|desktop|\{.*\})$)/i;

/** Chromium takes this for no name at all. */
const NO_NAME = /^[-_]*$/;

/** As the page names the keys, which are saved in the same folder. */
const KEY_NAME = /^(?=.*\.(public|private)\.(pem|der|jwk)$)/i;

/** A name may have 255 bytes, with ".sig" and what a browser adds during the download. */
const MOST_BYTES = 200;

/** A name like the one given, which browsers keep as it is. */
export function savedName(name: string): string {
  const characters = [...name.replace(/\s+/g, ' ').replace(CHANGED_CHARACTERS, '_')];
  while (new Blob(characters).size > MOST_BYTES) characters.shift();
  const trimmed = characters.join('').replace(/^[. ]+|[. ]+$/g, '');
  if (NO_NAME.test(trimmed)) return 'message';
  return trimmed
    .replace(CHANGED_STEMS, '_')
    .replace(CHANGED_ENDINGS, '_')
    .replace(KEY_NAME, 'signed-');
}
