import { parse as createParser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { SourceError } from '../../source-error.js';
import { linesOf, MAX_ROW_CHARACTERS } from '../file-text.js';
import type { BadRow } from '../rows.js';
import { findFields, type FieldNames } from './field-names.js';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_LINES_ABOVE_HEADER = 50;
/** Each costs another pass over the file. */
const MAX_OPEN_QUOTES = 100;
const LENIENT = { relax_quotes: true, relax_column_count: true, ltrim: true, record_delimiter: '\n' };

/** What a kind of table calls its columns. */
export interface TableLayout<Field> {
  columns: FieldNames<Field>;
  isHeader(fields: [Field, number][]): boolean;
  /** The message for a file in which no line is one. */
  withoutHeader: string;
}

type CsvRecord<Field extends string> = { line: number; fields: Partial<Record<Field, string>> } | BadRow;

interface Header<Field = string> {
  line: number;
  delimiter: string;
  names: string[];
  fields: [Field, number][];
}

function tryParse(text: string, options: object): string[] | undefined {
  try {
    return (parse(text, options) as string[][])[0];
  } catch {
    return undefined;
  }
}

/** The line and separator that give the most known column names. */
function findHeader<Field>(head: string, layout: TableLayout<Field>): Header<Field> {
  const lines = head.split('\n', MAX_LINES_ABOVE_HEADER);
  const stated = /^"?sep=(.)/i.exec(lines[0] ?? '')?.[1];
  const candidates = lines.flatMap((text, index) =>
    (stated ? [stated] : DELIMITERS).map((delimiter) => {
      const names = tryParse(text, { ...LENIENT, delimiter }) ?? [];
      return { line: index + 1, delimiter, names, fields: findFields(names, layout.columns) };
    }),
  );
  const [header] = candidates
    .filter(({ fields }) => layout.isHeader(fields))
    .sort((one, other) => other.fields.length - one.fields.length);
  if (header) return header;
  throw new SourceError('UNREADABLE', layout.withoutHeader);
}

/** Whether a quote that was never closed has swallowed the start of a later row. */
function hasRunOn(cells: string[], raw: string, delimiter: string): boolean {
  const isSuspect = cells.some((cell) => cell.startsWith('"') && cell.includes('\n'));
  return isSuspect && !tryParse(raw, { ...LENIENT, relax_quotes: false, rtrim: true, delimiter });
}

/** The rows below a line. The last one has no cells if its quote is left open. */
async function* rowsBelow(
  pieces: AsyncIterable<string>,
  { line: above, delimiter }: Pick<Header, 'line' | 'delimiter'>,
): AsyncGenerator<{ line: number; cells?: string[] }> {
  const rows: { line: number; cells?: string[] }[] = [];
  let next = above + 1;
  function collect({ record, raw }: { record: string[]; raw: string }): null {
    rows.push({ line: next, cells: hasRunOn(record, raw, delimiter) ? undefined : record });
    next += record.join('').split('\n').length;
    return null;
  }
  // Rows are collected as they are parsed, because a stream that fails drops those that it still holds.
  const options = { ...LENIENT, delimiter, raw: true, max_record_size: MAX_ROW_CHARACTERS };
  const parser = createParser({ ...options, on_record: collect as never }).on('error', () => {});
  for await (const { line, text } of linesOf(pieces)) {
    if (line <= above) continue;
    const error = await new Promise((done) => parser.write(`${text}\n`, done));
    yield* rows.splice(0);
    if (error) return yield { line: next };
  }
  const error = await new Promise((done) => parser.end(done));
  yield* rows;
  if (error) yield { line: next };
}

function toRecord<Field extends string>(
  line: number,
  cells: string[],
  { names, fields }: Header<Field>,
): CsvRecord<Field>[] {
  const filled = cells.filter((cell) => cell.trim() !== '');
  const [first = ''] = cells;
  // With a single column, a line that starts with # may be a value.
  const isComment = names.length > 1 && /^#(?:\s|$)/.test(first);
  const isRemark = filled.length === 1 && (isComment || first.startsWith('```'));
  const isHeader = names.every((name, position) => name === cells[position]);
  if (filled.length === 0 || isRemark || isHeader) return [];
  if (cells.slice(names.length).some((cell) => cell.trim() !== '')) {
    const problem = `The row has ${cells.length} cells and the header ${names.length}; quote cells that hold the separator.`;
    return [{ line, problem }];
  }
  // An apostrophe is how exports keep a cell from becoming a formula.
  const valueAt = (position: number): string | undefined =>
    cells[position]?.trim().replace(/^'(?=[-=+@＝＋－＠])/, '') || undefined;
  const values = fields.map(([field, position]) => {
    // A spreadsheet that took the id for a number may save 1 as 1.0.
    return [
      field,
      field === 'externalId' ? valueAt(position)?.replace(/^(\d+)[.,]0$/, '$1') : valueAt(position),
    ];
  });
  return [{ line, fields: Object.fromEntries(values) as Partial<Record<Field, string>> }];
}

export async function* readCsv<Field extends string>(
  open: () => AsyncIterable<string>,
  head: string,
  layout: TableLayout<Field>,
  onNotice?: (notice: string) => void,
): AsyncGenerator<CsvRecord<Field>> {
  const header = findHeader(head, layout);
  const used = new Set(header.fields.map(([, position]) => position));
  const unused = header.names.filter((name, position) => name.trim() !== '' && !used.has(position));
  if (unused.length > 0) onNotice?.(`These columns are not used: ${unused.join(', ').slice(0, 500)}.`);

  let above = header.line;
  for (let openQuotes = 0; openQuotes <= MAX_OPEN_QUOTES; openQuotes++) {
    const start = above;
    for await (const { line, cells } of rowsBelow(open(), { ...header, line: start })) {
      if (cells) yield* toRecord(line, cells, header);
      else {
        yield { line, problem: 'A quote in this row is never closed, or the row is too long.' };
        above = line;
        break;
      }
    }
    if (above === start) return;
  }
  throw new SourceError(
    'UNREADABLE',
    `More than ${MAX_OPEN_QUOTES} quotes are never closed; stopped at line ${above}.`,
  );
}
