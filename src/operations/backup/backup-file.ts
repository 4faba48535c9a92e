// A backup is gzipped JSON Lines: a header, then parts in any number, then an end mark.
import { createReadStream } from 'node:fs';
import { pipeline, type Writable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { pipeline as pump } from 'node:stream/promises';
import split from 'split2';
import { z } from 'zod';
import { messageOf, Refusal } from '../../platform/index.js';

export const FORMAT = 'gleaner-backup';
export const FORMAT_VERSION = 1;

// A line is a batch of a few megabytes, or one larger row.
const MAX_LINE_CHARACTERS = 500_000_000;
const CHUNK_BYTES = 2 ** 20;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  /** The keys to credentials, encrypted with the key in the key file. */
  keys: z.string(),
  /** Present when GLEANER_SECRET_KEY was set: the same, encrypted with that. */
  keysUnderSecretKey: z.string().optional(),
});

export const rowsSchema = z.array(z.array(z.string().nullable()));
const table = { table: z.string(), columns: z.array(z.string()) };

const partSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rows'), ...table, rows: rowsSchema }),
  z.object({ kind: z.literal('secret rows'), ...table, sealed: z.string() }),
  z.object({ kind: z.literal('sequences'), lastValues: z.record(z.string(), z.string()) }),
  z.object({ kind: z.literal('jobs'), jobs: z.array(z.record(z.string(), z.unknown())) }),
  z.object({ kind: z.literal('end'), lines: z.number().optional() }),
]);

export type Header = z.infer<typeof headerSchema>;
export type Part = z.infer<typeof partSchema>;
export type Rows = z.infer<typeof rowsSchema>;

/** Adds the end mark, which counts the lines: gzip's checksum says nothing of a file that was packed again. */
export async function writeLines(lines: AsyncIterable<Header | Part>, file: Writable): Promise<void> {
  async function* asText(): AsyncGenerator<string> {
    let count = 1;
    for await (const line of lines) {
      count++;
      yield `${JSON.stringify(line)}\n`;
    }
    yield `${JSON.stringify({ kind: 'end', lines: count } satisfies Part)}\n`;
  }
  // The embedded database serves nobody else meanwhile, so speed counts for more than size.
  await pump(asText(), createGzip({ level: 2 }), file);
}

export async function readHeader(path: string): Promise<Header> {
  for await (const line of readLines(path)) {
    const { data: mark } = headerSchema.pick({ format: true, version: true }).safeParse(line);
    if (mark && mark.version > FORMAT_VERSION) throw fromNewerRelease(path);
    const { data } = headerSchema.safeParse(line);
    if (data) return data;
    break;
  }
  throw unreadable(path, 'it has no header');
}

/** Fails at the latest after the last part if a byte is missing or changed. */
export async function* readParts(path: string): AsyncGenerator<Part> {
  let lineNumber = 0;
  let hasEnded = false;
  for await (const line of readLines(path)) {
    if (++lineNumber === 1) continue;
    const { data: part } = partSchema.safeParse(line);
    if (!part || hasEnded) throw unreadable(path, `line ${lineNumber} does not belong in one`);
    if (part.kind === 'end' && (part.lines ?? lineNumber) !== lineNumber) {
      throw unreadable(path, `it has ${lineNumber} lines and was written with ${part.lines}`);
    }
    hasEnded = part.kind === 'end';
    yield part;
  }
  if (!hasEnded) throw unreadable(path, 'its end is missing');
}

export function fromNewerRelease(path: string): Refusal {
  return new Refusal('CONFLICT', `${path} was made by a newer Gleaner. Upgrade the program.`);
}

async function* readLines(path: string): AsyncGenerator<unknown> {
  const file = createReadStream(path);
  // One line at a time is held; an error reaches the loop below.
  const options = { maxLength: MAX_LINE_CHARACTERS, readableHighWaterMark: 1, writableHighWaterMark: 1 };
  const lines = pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), split(options), () => undefined);
  try {
    for await (const line of lines) yield JSON.parse(line as string);
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) {
      throw new Refusal('BAD_USER_INPUT', `Cannot read ${path}: ${error.message}`);
    }
    if (error instanceof SyntaxError) throw unreadable(path, 'a line is not JSON');
    const reason = messageOf(error);
    throw unreadable(path, reason === 'incorrect header check' ? 'it is not gzipped' : reason);
  }
}

export function unreadable(path: string, reason: string): Refusal {
  return new Refusal(
    'BAD_USER_INPUT',
    `${path} is not a whole Gleaner backup (${reason}). Nothing was changed.`,
  );
}
