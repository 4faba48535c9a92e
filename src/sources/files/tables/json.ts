import { JSONParser, TokenType } from '@streamparser/json';
import { linesOf, MAX_ROW_CHARACTERS, ROW_TOO_LONG } from '../file-text.js';
import { findFields, holdsContent, JSON_KEYS } from './field-names.js';
import type { TableRecord } from './records.js';

/** A comment, or the fence around pasted code. No line of JSON begins so. */
const REMARK = /^\s*(?:```|\/\/|#)/;

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function recordsIn(value: unknown, line: number, mayWrap = true): TableRecord[] {
  if (!isObject(value)) return [{ line, problem: 'The row is not a JSON object.' }];
  const values = Object.values(value);
  const found = findFields(Object.keys(value), JSON_KEYS);
  // As in {"articles": […]}.
  const wrapped =
    mayWrap && !holdsContent(found) && values.filter(Array.isArray).find((list) => isObject(list[0]));
  if (wrapped) return wrapped.flatMap((item) => recordsIn(item, line, false));
  return [{ line, fields: Object.fromEntries(found.map(([field, position]) => [field, values[position]])) }];
}

function readLine(json: string, line: number): TableRecord[] {
  if (json.length > MAX_ROW_CHARACTERS) return [{ line, problem: ROW_TOO_LONG }];
  try {
    return recordsIn(JSON.parse(json.endsWith(',') ? json.slice(0, -1) : json), line);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [{ line, problem: 'The row is not valid JSON.' }];
  }
}

export async function* readJsonLines(pieces: AsyncIterable<string>): AsyncGenerator<TableRecord> {
  for await (const { line, text } of linesOf(pieces)) {
    const json = text.trim();
    if (json !== '' && !REMARK.test(json)) yield* readLine(json, line);
  }
}

/** An array of rows, or rows that each take several lines. Nothing after a syntax error can be trusted. */
export async function* readJson(pieces: AsyncIterable<string>, head: string): AsyncGenerator<TableRecord> {
  const rowDepth = /^\s*([[{])/m.exec(head)?.[1] === '[' ? 1 : 0;
  const parser = new JSONParser({ paths: [rowDepth === 1 ? '$.*' : '$'], keepStack: false, separator: '' });
  let records: TableRecord[] = [];
  let [line, rowLine, depth, rowLength] = [1, 1, 0, 0];
  parser.onToken = ({ token }) => {
    if (depth === rowDepth) [rowLine, rowLength] = [line, 0];
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
  };
  parser.onValue = ({ value }) => void (records = records.concat(recordsIn(value, rowLine)));
  let [isLineStart, isRemark] = [true, false];
  let problem: string | undefined;
  parser.onError = () => void (problem ??= 'This is not valid JSON.');

  for await (const piece of pieces) {
    for (const part of piece.split(/(?<=\n)/)) {
      if (isLineStart) isRemark = REMARK.test(part);
      if (!isRemark) parser.write(part);
      if ((rowLength += part.length) > MAX_ROW_CHARACTERS) problem = ROW_TOO_LONG;
      if (problem) {
        return yield* [...records, { line, problem: `${problem} The rest of the file was not read.` }];
      }
      if (part !== '') isLineStart = part.endsWith('\n');
      if (part.endsWith('\n')) line++;
      yield* records.splice(0);
    }
  }
  if (depth > 0) yield { line: rowLine, problem: 'The file is cut short here.' };
}
