import fc from 'fast-check';

const INSERTIONS = [
  ...[
    '\0',
    '\ud800',
    '\ufeff',
    '\u202e',
    '\u094d',
    '\u0301',
    '\r',
    '\n',
    ' ',
    '\t',
    'a',
    '9',
    '.',
    ',',
    ';',
    '-',
    '*',
  ],
  ...['<', '>', '</', '"', "'", '\\', '{', '}', '[', ']', '(', ')', '&', '#', '%', '$', '@', '=', '/', ':'],
  ...[
    '<!--',
    '-->',
    '<![CDATA[',
    ']]>',
    '<?',
    '&#0;',
    '&#xD800;',
    '&#99999999999;',
    '&paper;',
    '\\u0000',
    '\\ud800',
  ],
  ...[
    '<div>',
    '<a href=x>',
    '<b>',
    '<table>',
    '<svg>',
    '<math>',
    '<template>',
    '<noscript>',
    '<textarea>',
    '<br>',
  ],
  ...[
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '&lt;script&gt;',
    '<style>',
    '<iframe src=x>',
  ],
  ...['<a href="java\tscript:alert(1)">a</a>', 'javascript:', '" onclick="alert(1)', '<form action=x>'],
  ...['0000', '99999', '1e999', 'null', '{}', '[]', '__proto__', 'constructor', ' AND ', ' NOT ', ' and '],
];

// Long runs show up work that grows with the square of the input.
const RUN_LENGTHS = [1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 600, 20_000];

export interface Damage {
  sample: string;
  /** Each replaces `removed` characters at `place`, a share of the length, with `times` copies of `inserted`. */
  edits: { place: number; removed: number; inserted: string; times: number }[];
}

export function damageTo(samples: string[]): fc.Arbitrary<Damage> {
  const edit = fc.record({
    place: fc.noBias(fc.nat(9999)).map((place) => place / 10_000),
    removed: fc.constantFrom(0, 0, 0, 0, 1, 1, 4, 12, 60),
    inserted: fc.noBias(fc.constantFrom('', ...INSERTIONS)),
    times: fc.constantFrom(...RUN_LENGTHS),
  });
  return fc.record({
    sample: fc.constantFrom(...samples),
    edits: fc.array(edit, { minLength: 1, maxLength: 5 }),
  });
}

export function applyDamage({ sample, edits }: Damage): string {
  let text = sample;
  // From the end backwards, so that each place still means what it did in the sample.
  for (const { place, removed, inserted, times } of edits.toSorted((a, b) => b.place - a.place)) {
    const start = Math.floor(place * sample.length);
    text = text.slice(0, start) + inserted.repeat(times) + text.slice(start + removed);
  }
  return text;
}
