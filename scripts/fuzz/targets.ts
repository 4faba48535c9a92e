import assert from 'node:assert/strict';
import { parseFragment } from 'parse5';
import { readDocument, SourceError, type Publication } from '../../src/index.js';
import { readFile } from '../../src/sources/files/index.js';
import { completePublication } from '../../src/sources/index.js';
import { parseQuery, QueryError } from '../../src/text/search/parse-query.js';
import { FEEDS, FILES, PAGES, QUERIES } from './samples.js';

export interface Target {
  name: string;
  samples: string[];
  read(input: string): Promise<Publication[]>;
}

const ACTIVE_ELEMENT =
  /^(script|style|iframe|object|embed|form|input|svg|math|template|link|meta|base|#comment)$/;
const ACTIVE_ATTRIBUTE = /^(on|style$|srcdoc$|action$)/;

async function readReply(input: string): Promise<Publication[]> {
  return (await readDocument(Buffer.from(input), { url: 'https://example.org/news' })).items;
}

async function readImport(input: string): Promise<Publication[]> {
  const items: Publication[] = [];
  for await (const row of readFile({ name: 'file', open: () => [Buffer.from(input)] })) {
    if ('publication' in row) items.push(completePublication(row.publication, null));
  }
  return items;
}

export const TARGETS: Target[] = [
  { name: 'feeds', samples: FEEDS, read: readReply },
  { name: 'pages', samples: PAGES, read: readReply },
  { name: 'imports', samples: FILES, read: readImport },
  {
    name: 'search',
    samples: QUERIES,
    read(input) {
      parseQuery(input);
      return Promise.resolve([]);
    },
  },
];

/** Whether the input was read rather than refused. Throws on any other error, and on an item unfit to store or show. */
export async function tryInput(target: Target, input: string): Promise<boolean> {
  try {
    for (const item of await target.read(input)) {
      assertStorable(item);
      assertInert(item.html);
    }
    return true;
  } catch (error) {
    if (error instanceof SourceError || error instanceof QueryError) return false;
    throw error;
  }
}

function assertStorable(value: unknown): void {
  if (typeof value === 'string') {
    assert(value.isWellFormed() && !value.includes('\0'), 'A text holds NUL or half a surrogate pair.');
  } else if (value instanceof Date) {
    assert(value.getUTCFullYear() >= 1 && value.getUTCFullYear() <= 9999, 'A date is out of range.');
  } else if (typeof value === 'object' && value !== null) {
    Object.values(value).forEach(assertStorable);
  }
}

/** Reads the markup as a browser would. */
function assertInert(html: string): void {
  const nodes = [...parseFragment(html).childNodes];
  for (const node of nodes) {
    assert.doesNotMatch(node.nodeName, ACTIVE_ELEMENT);
    if (!('attrs' in node)) continue;
    for (const { name, value } of node.attrs) {
      assert.doesNotMatch(name, ACTIVE_ATTRIBUTE);
      if (/^(href|src|poster)$/.test(name)) assert.match(value, /^(https?:\/\/|mailto:|tel:|#)/);
    }
    for (const child of node.childNodes) nodes.push(child);
  }
}
