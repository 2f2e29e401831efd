// A plain script, since a module runs only after the first paint. ui/theme.ts stores the theme.
try {
  document.documentElement.dataset.theme = localStorage.getItem('lattice-signatures theme') ?? '';
} catch {
  // Storage is blocked, so the page follows the system.
}
