import { text as joinPieces } from 'node:stream/consumers';
import { readFeed } from '../feeds/read-feed.js';
import { decodeText } from '../formats/decode-text.js';
import { SourceError } from '../source-error.js';
import { readBibtex } from './bibliographies/bibtex.js';
import { readRis } from './bibliographies/ris.js';
import { detectFormat } from './detect-format.js';
import { decode, detectEncoding, gunzip, headOf } from './file-text.js';
import { readOpml } from './opml.js';
import { restrictionsOfEntries } from './restrictions/blog-exports.js';
import type { DateOrder, FileRow, ImportFile } from './rows.js';
import { readCsv, type TableLayout } from './tables/csv.js';
import { CSV_COLUMNS, holdsContent, type Field } from './tables/field-names.js';
import { readJson, readJsonLines } from './tables/json.js';
import { recordsToRows, type TableRecord } from './tables/records.js';

/** Feeds and OPML are read whole. */
const MAX_WHOLE_MEGABYTES = 200;
const BINARY_START = /^(?:PK.{2}.\0|\xd0\xcf.\xe0|%PDF-)/s;
const ARTICLE_TABLE: TableLayout<Field> = {
  columns: CSV_COLUMNS,
  isHeader: holdsContent,
  withoutHeader:
    'The file is not JSON Lines, BibTeX, RIS, OPML or a feed, and as CSV it has no header row ' +
    'with a column named title, text or html.',
};

interface OpenedText {
  /** Unpacked. */
  file: ImportFile;
  encoding: string;
  head: string;
  text: () => AsyncIterable<string>;
  /** Tells of an encoding that was guessed. */
  noteEncoding: () => void;
}

export interface FileOptions {
  dateOrder?: DateOrder | null;
  encoding?: string | null;
  /** Told what was assumed or left out. */
  onNotice?(notice: string): void;
  /** Told how far into the file the rows have come. */
  onPosition?(bytes: number): void;
}

async function* counted(file: ImportFile, { onPosition }: FileOptions): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of file.open()) {
    onPosition?.((bytes += chunk.length));
    yield chunk;
  }
}

async function* readWhole(file: ImportFile, isOpml: boolean, options: FileOptions): AsyncGenerator<FileRow> {
  const bytes = await headOf(file.open(), MAX_WHOLE_MEGABYTES * 2 ** 20);
  if (bytes.length >= MAX_WHOLE_MEGABYTES * 2 ** 20) {
    throw new SourceError('TOO_LARGE', `A feed or OPML file can be up to ${MAX_WHOLE_MEGABYTES} MB.`);
  }
  const contentType = options.encoding ? `text/xml; charset=${options.encoding}` : undefined;
  const document = { bytes, contentType, url: 'file:///' };
  if (isOpml) return yield* readOpml(decodeText(document)).rows;
  const restrictions = restrictionsOfEntries(decodeText(document));
  for (const [index, publication] of readFeed(document).items.entries()) {
    yield { line: index + 1, publication, restriction: restrictions[index] };
  }
}

export async function openText(packed: ImportFile, options: FileOptions): Promise<OpenedText> {
  const isGzipped = (await headOf(packed.open(), 2)).toString('hex', 0, 2) === '1f8b';
  const unpack = (chunks: ReturnType<ImportFile['open']>): ReturnType<ImportFile['open']> =>
    isGzipped ? gunzip(chunks) : chunks;
  const file = { name: packed.name, open: () => unpack(packed.open()) };
  const headBytes = await headOf(file.open());
  if (BINARY_START.test(headBytes.toString('latin1', 0, 8))) {
    throw new SourceError(
      'UNREADABLE',
      'The file is a workbook, archive or PDF. Save or unpack it as CSV first.',
    );
  }
  const encoding = options.encoding ?? (await detectEncoding(file));
  const head = await joinPieces(decode([headBytes], encoding));
  function noteEncoding(): void {
    if (options.encoding || encoding.startsWith('UTF')) return;
    options.onNotice?.(
      `The file is not Unicode and was read as ${encoding}. If that is wrong, state its encoding.`,
    );
  }
  const text = (): AsyncIterable<string> => decode(unpack(counted(packed, options)), encoding);
  return { file, encoding, head, text, noteEncoding };
}

/** A file's rows, in order. A bad row is one of them; a file that cannot be read throws a `SourceError`. */
export async function* readFile(packed: ImportFile, options: FileOptions = {}): AsyncGenerator<FileRow> {
  const { file, encoding, head, text, noteEncoding } = await openText(packed, options);
  if (head.trim() === '') return options.onNotice?.('The file is empty.');

  const format = detectFormat(head, file.name);
  if (format === 'OPML' || format === 'FEED') return yield* readWhole(file, format === 'OPML', options);
  noteEncoding();
  if (format === 'BIBTEX') return yield* readBibtex(text());
  if (format === 'RIS') return yield* readRis(text());

  const records = (open: typeof text, onNotice?: FileOptions['onNotice']): AsyncGenerator<TableRecord> => {
    if (format === 'CSV') return readCsv(open, head, ARTICLE_TABLE, onNotice);
    return format === 'JSON' ? readJson(open(), head) : readJsonLines(open());
  };
  yield* recordsToRows(records(text, options.onNotice), options.dateOrder, () =>
    records(() => decode(file.open(), encoding)),
  );
}
