import { byId } from './dom.ts';

/** public/stored-theme.js reads it. */
const STORED = 'lattice-signatures theme';

function remember(theme: string): void {
  try {
    localStorage.setItem(STORED, theme);
  } catch {
    // Storage is blocked, so the theme lasts until the page closes.
  }
}

/** The page follows the system's theme until the button is pressed. */
export function startTheme(): void {
  const button = byId('theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  const show = () => button.setAttribute('aria-pressed', `${isDark()}`);
  button.addEventListener('click', () => {
    const theme = isDark() ? 'light' : 'dark';
    dataset.theme = theme;
    remember(theme);
    show();
  });
  system.addEventListener('change', show);
  show();
}
