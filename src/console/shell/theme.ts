import { createTheme, DEFAULT_THEME, type CSSVariablesResolver } from '@mantine/core';

// Fonts that systems ship with. A browser takes each letter from the first one that has it.
const DEVANAGARI = "'Noto Sans Devanagari', 'Kohinoor Devanagari', 'Nirmala UI'";
const SANS = `system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', ${DEVANAGARI}, sans-serif`;
const SERIF = `Charter, Georgia, 'Noto Serif', 'Noto Serif Devanagari', ${DEVANAGARI}, serif`;

export const theme = createTheme({
  fontFamily: SANS,
  primaryColor: 'brand',
  primaryShade: 8,
  autoContrast: true,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  colors: {
    brand: [
      '#eef8f6',
      '#d8eeea',
      '#b0ddd5',
      '#84cbbf',
      '#60bbac',
      '#45ab9b',
      '#2f9585',
      '#217e71',
      '#17695f',
      '#10524a',
    ],
    dark: [
      '#dde1e3',
      '#bcc2c6',
      '#9aa2a8',
      '#6c757b',
      '#3a4146',
      '#30363a',
      '#24292d',
      '#1a1e21',
      '#15181b',
      '#0f1113',
    ],
  },
  headings: {
    fontFamily: SANS,
    fontWeight: '650',
    sizes: {
      h1: { fontSize: '1.625rem', lineHeight: '1.3' },
      h2: { fontSize: '1.1875rem', lineHeight: '1.4' },
      h3: { fontSize: '1rem', lineHeight: '1.45' },
    },
  },
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Card: { defaultProps: { withBorder: true } },
    Checkbox: { defaultProps: { radius: 'sm' } },
    CloseButton: { defaultProps: { 'aria-label': 'Close' } },
    Modal: { defaultProps: { centered: true }, styles: { title: { fontWeight: 650 } } },
    Notification: { styles: { description: { color: 'var(--mantine-color-text)' } } },
  },
});

/** Mantine's own text colours fall short of the 4.5:1 contrast that WCAG asks for. */
export const colourVariables: CSSVariablesResolver = () => {
  const light: Record<string, string> = {
    '--mantine-color-text': '#1c2326',
    '--mantine-color-dimmed': '#5a646b',
    '--mantine-color-placeholder': '#6c757b',
    '--mantine-color-error': 'var(--mantine-color-red-9)',
    '--mantine-color-red-filled': 'var(--mantine-color-red-9)',
    '--surface-muted': '#f7f8f8',
    '--hairline': '#e3e6e8',
  };
  for (const colour of Object.keys(DEFAULT_THEME.colors)) {
    for (const use of ['text', 'light-color', 'outline']) {
      light[`--mantine-color-${colour}-${use}`] =
        `color-mix(in srgb, var(--mantine-color-${colour}-9) 72%, black)`;
    }
  }
  const dark = {
    '--mantine-color-placeholder': 'var(--mantine-color-dark-2)',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
    '--mantine-color-red-filled': 'var(--mantine-color-red-9)',
    '--surface-muted': 'var(--mantine-color-dark-8)',
    '--hairline': 'var(--mantine-color-dark-5)',
  };
  return { variables: { '--font-reading': SERIF }, light, dark };
};
