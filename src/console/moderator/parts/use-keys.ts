import { useWindowEvent } from '@mantine/hooks';

const TAKES_KEYS = 'input:not([type=checkbox], [type=radio]), textarea, [role=dialog], [role=menu]';

/** With a Cyrillic or Devanagari layout, a key is known by its place. */
function nameOf({ key, code }: KeyboardEvent): string {
  return /^[ -~]+$/.test(key) ? key : code.replace('Key', '').toLowerCase();
}

/** Single-key commands, which rest while the person types or a dialog is open. */
export function useKeys(commands: Record<string, () => void>): void {
  useWindowEvent('keydown', (event) => {
    const command = commands[nameOf(event)];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    if ((event.target as Element).closest(TAKES_KEYS) || document.querySelector('[aria-modal=true]')) return;
    event.preventDefault();
    command();
  });
}
