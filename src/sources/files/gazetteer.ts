import { removeUnprintable } from '../../text/html/characters.js';
import { openText, type FileOptions } from './read-file.js';
import type { BadRow, ImportFile } from './rows.js';
import { readCsv, type TableLayout } from './tables/csv.js';

export interface GazetteerRow {
  line: number;
  name: string;
  aliases: string[];
  types: string[];
}

const COLUMNS = {
  name: 'name entity entityname term label назва імя імʼя नाम',
  types: 'types type entitytype entitytypes kind category тип प्रकार',
  aliases: 'aliases alias synonyms variants othernames alternatenames синоніми उपनाम',
  en: 'en english nameen',
  uk: 'uk ukrainian nameuk',
  hi: 'hi hindi namehi',
};
type Column = keyof typeof COLUMNS;

const NAME_COLUMNS: Column[] = ['name', 'en', 'uk', 'hi'];
const LAYOUT: TableLayout<Column> = {
  columns: Object.entries(COLUMNS).map(([column, names]) => [column as Column, names.split(' ')]),
  isHeader: (fields) => fields.some(([column]) => NAME_COLUMNS.includes(column)),
  withoutHeader: 'A gazetteer file is CSV, with a header row such as: name,types,aliases',
};
const USUAL_TYPE_NAMES = new Map([
  ['PER', 'PERSON'],
  ['LOC', 'PLACE'],
  ['ORG', 'ORGANIZATION'],
  ['ORGANISATION', 'ORGANIZATION'],
]);
const SEPARATOR = /[;|\n]/;

function listIn(cell: string, separator: RegExp): string[] {
  return cell
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

function toRow(line: number, cells: Partial<Record<Column, string>>): GazetteerRow | BadRow {
  const textIn = (column: Column): string => removeUnprintable(cells[column] ?? '').trim();
  const [name, ...translations] = NAME_COLUMNS.map(textIn).filter((text) => text !== '');
  const aliases = textIn('aliases');
  // Some keyboards type full-width letters.
  const types = textIn('types').normalize('NFKC');
  if (name === undefined) return { line, problem: 'The row has no name.' };
  if (aliases.includes(',') && !SEPARATOR.test(aliases)) {
    return {
      line,
      problem: 'Separate aliases with | or ;. If the comma is part of one alias, end the cell with |.',
    };
  }
  return {
    line,
    name,
    aliases: [...translations, ...listIn(aliases, SEPARATOR)],
    types: listIn(types, /[,;|\n]/).map((type) => USUAL_TYPE_NAMES.get(type.toUpperCase()) ?? type),
  };
}

/** A bad row is one of the rows; a file that cannot be read throws a `SourceError`. */
export async function* readGazetteerFile(
  file: ImportFile,
  options: FileOptions,
): AsyncGenerator<GazetteerRow | BadRow> {
  const { head, text, noteEncoding } = await openText(file, options);
  if (head.trim() === '') return options.onNotice?.('The file is empty.');
  noteEncoding();
  for await (const record of readCsv(text, head, LAYOUT, options.onNotice)) {
    yield 'fields' in record ? toRow(record.line, record.fields) : record;
  }
}
