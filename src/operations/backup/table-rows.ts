// Rows go out and in as text, in batches. COPY would be quicker, but the embedded database buffers
// all of a COPY TO and crashes on a COPY FROM.
import { Refusal, type Queryable } from '../../platform/index.js';
import type { Rows } from './backup-file.js';
import { quoted, type Column, type Table } from './catalogue.js';

const BATCH_BYTES = 2 ** 20;
const ROWS_PER_FETCH = 5000;

/** The rows of a query, a few at a time. Needs a transaction. */
export async function* fetchInTurns<Row>(tx: Queryable, sql: string, count: number): AsyncGenerator<Row[]> {
  await tx.query(`declare backup_cursor no scroll cursor for ${sql}`);
  for (;;) {
    const rows = await tx.query<Row>(`fetch ${count} from backup_cursor`);
    if (rows.length === 0) break;
    yield rows;
  }
  await tx.query('close backup_cursor');
}

/** Sizes are read first, so that a batch of images holds no more bytes than a batch of votes. */
export async function* readRows(tx: Queryable, table: Table, condition: string): AsyncGenerator<Rows> {
  const from = `from only ${quoted(table.name)}`;
  const values = table.columns.map(({ name }, position) => `${quoted(name)}::text as c${position}`).join();
  const sizes = `select ctid::text, ${table.columns.map(sizeOf).join(' + ')} as bytes ${from} where ${condition}`;

  async function read(places: string[]): Promise<Rows> {
    const rows = await tx.query<Record<string, string | null>>(
      `select ${values} ${from} where ctid = any($1::tid[])`,
      [places],
    );
    return rows.map((row) => Object.values(row));
  }

  for await (const sized of fetchInTurns<{ ctid: string; bytes: number }>(tx, sizes, ROWS_PER_FETCH)) {
    let places: string[] = [];
    let total = 0;
    for (const { ctid, bytes } of sized) {
      if (places.length > 0 && total + bytes > BATCH_BYTES) {
        yield await read(places);
        [places, total] = [[], 0];
      }
      places.push(ctid);
      total += bytes;
    }
    yield await read(places);
  }
}

// The length of text and bytes is known without unpacking them.
function sizeOf({ name, type }: Column): string {
  const cast = type === 'bytea' ? '' : '::text';
  return `coalesce(octet_length(${quoted(name)}${cast}), 0)`;
}

export function requireColumns({ name, columns }: Table, names: string[]): void {
  if (columns.every((column) => names.includes(column.name))) return;
  throw new Refusal(
    'CONFLICT',
    `The backup's table ${name} has the columns ${names.join(', ')}, ` +
      `but its migrations make ${columns.map((column) => column.name).join(', ')}. Nothing was changed.`,
  );
}

/** Returns the names that `table` has no column for. Types come from it, so nothing in a backup is ever run as SQL. */
export async function insertRows(
  tx: Queryable,
  table: Table,
  names: string[],
  rows: Rows,
): Promise<string[]> {
  const columns = table.columns.filter(({ name }) => names.includes(name));
  const list = columns.map(({ name }) => quoted(name)).join();
  await tx.query(
    `insert into ${quoted(table.name)} (${list}) overriding system value
     select ${columns.map(({ name, type }) => `${quoted(name)}::${type}`).join()}
     from unnest(${columns.map((_, index) => `$${index + 1}::text[]`).join()}) as given (${list})`,
    columns.map(({ name }) => names.indexOf(name)).map((position) => rows.map((row) => row[position])),
  );
  return names.filter((name) => !columns.some((column) => column.name === name));
}
