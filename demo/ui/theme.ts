import { byId } from './dom.ts';

const STORED = 'lattice-signatures theme';

/** A browser that blocks storage throws. The theme then lasts until the page closes. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

/** The page follows the system's theme until the button is pressed. */
export function startTheme(): void {
  const button = byId('theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  const show = () => button.setAttribute('aria-pressed', `${isDark()}`);
  withStorage((storage) => {
    dataset.theme = storage.getItem(STORED) ?? '';
  });
  button.addEventListener('click', () => {
    const theme = isDark() ? 'light' : 'dark';
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(STORED, theme));
    show();
  });
  system.addEventListener('change', show);
  show();
}
