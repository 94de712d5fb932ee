import { useSyncExternalStore } from 'react';

const KEY = 'slipway.theme';
const DARK_CLASS = 'pf-v6-theme-dark';
const system = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();

const isDark = () => (localStorage.getItem(KEY) ?? (system.matches ? 'dark' : 'light')) === 'dark';

function apply(): void {
  document.documentElement.classList.toggle(DARK_CLASS, isDark());
  document.documentElement.style.colorScheme = isDark() ? 'dark' : 'light';
  changes.dispatchEvent(new Event('change'));
}

/** Follows the system until the user chooses, and then that choice in every tab. */
export function followTheme(): void {
  apply();
  system.addEventListener('change', apply);
  addEventListener('storage', apply);
}

function subscribe(notify: () => void) {
  changes.addEventListener('change', notify);
  return () => changes.removeEventListener('change', notify);
}

export function useTheme() {
  const dark = useSyncExternalStore(subscribe, isDark);
  const toggle = () => {
    localStorage.setItem(KEY, dark ? 'light' : 'dark');
    apply();
  };
  return { dark, toggle };
}
