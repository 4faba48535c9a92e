// From a file's bytes to its lines, without holding the file in memory.
import { isAscii, isUtf8 } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { SourceError } from '../source-error.js';
import type { ImportFile } from './rows.js';

export const MAX_ROW_CHARACTERS = 20_000_000;
export const ROW_TOO_LONG = `The row is longer than ${MAX_ROW_CHARACTERS / 1e6} million characters.`;
const MAX_UNPACKED_GIGABYTES = 20;
const SAMPLE_BYTES = 65_536;

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** At least `size` bytes, if there are as many. */
export async function headOf(chunks: Chunks, size = SAMPLE_BYTES): Promise<Buffer> {
  const head: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    head.push(chunk);
    if ((length += chunk.length) >= size) break;
  }
  return Buffer.concat(head);
}

export async function* gunzip(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    // A failure anywhere in the pipeline reaches the loop.
    for await (const chunk of pipeline(Readable.from(chunks), createGunzip(), () => {})) {
      if ((size += (chunk as Buffer).length) > MAX_UNPACKED_GIGABYTES * 2 ** 30) {
        throw new SourceError('TOO_LARGE', `The file unpacks to more than ${MAX_UNPACKED_GIGABYTES} GB.`);
      }
      yield chunk as Buffer;
    }
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).code?.startsWith('Z_')) throw cause;
    throw new SourceError('UNREADABLE', 'The gzip file is damaged or cut short.', { cause });
  }
}

async function* fromFirstNonAscii(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let isFound = false;
  for await (const chunk of chunks) if ((isFound ||= !isAscii(chunk) || chunk.includes(0))) yield chunk;
}

/** Judged where the file first leaves ASCII, which may be far into it. */
export async function detectEncoding(file: ImportFile): Promise<string> {
  const sample = (await headOf(fromFirstNonAscii(file.open()))).subarray(0, 4 * SAMPLE_BYTES);
  // The detector can rank a code page above UTF-8 when accents are few. Zero bytes are a sign of UTF-16.
  if (isUtf8(sample) && !sample.subarray(0, 2).includes(0)) return 'UTF-8';
  return analyse(sample).find(({ name }) => iconv.encodingExists(name))?.name ?? 'UTF-8';
}

/** The text in pieces, with every line end as `\n`. */
export async function* decode(chunks: Chunks, encoding: string): AsyncGenerator<string> {
  if (!iconv.encodingExists(encoding)) {
    throw new SourceError('UNREADABLE', `There is no encoding named ${JSON.stringify(encoding)}.`);
  }
  const decoder = iconv.getDecoder(encoding);
  let held = '';
  for await (const chunk of chunks) {
    const text = held + decoder.write(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
    held = /\r{1,2}$/.exec(text.slice(-2))?.[0] ?? '';
    yield text.slice(0, text.length - held.length).replace(/\r\r?\n|\r/g, '\n');
  }
  yield (held && '\n') + (decoder.end() ?? '');
}

/** A line past the limit is cut just beyond it, for the reader to refuse. */
export async function* linesOf(
  pieces: AsyncIterable<string>,
): AsyncGenerator<{ line: number; text: string }> {
  let line = 0;
  let open = '';
  for await (const piece of pieces) {
    const [first = '', ...others] = piece.split('\n');
    if (open.length <= MAX_ROW_CHARACTERS) open += first;
    for (const next of others) {
      yield { line: ++line, text: open };
      open = next;
    }
  }
  if (open !== '') yield { line: line + 1, text: open };
}
