// The export follows the foreign keys to `users`, so a new table is part of it without being named here.
import { requireUserId } from '../accounts/index.js';
import { countAttempt, type Context, type Queryable } from '../platform/index.js';

const SECRET_COLUMN = /hash|secret|token|password|fingerprint|salt|(^|_)key$/;
/** Columns that hold secrets, links that grant access or other people's data under an innocent name. */
const WITHHELD = new Set([
  'sessions.id',
  'deliveries.content',
  'orders.checkout_url',
  'tasks.state',
  'tasks.result',
]);

interface ForeignKey {
  table: string;
  column: string;
  target: string;
  targetColumn: string;
  cascades: boolean;
}

const FOREIGN_KEYS = `
  select k.conrelid::regclass::text as "table", quote_ident(own.attname) as "column",
    k.confrelid::regclass::text as target, quote_ident(other.attname) as "targetColumn", k.confdeltype = 'c' as cascades
  from pg_constraint k
  join pg_attribute own on own.attrelid = k.conrelid and own.attnum = k.conkey[1]
  join pg_attribute other on other.attrelid = k.confrelid and other.attnum = k.confkey[1]
  where k.contype = 'f' and cardinality(k.conkey) = 1 order by 1, 2`;

/** The rows that are about the caller, by table. */
export async function exportOwnData(ctx: Context): Promise<Record<string, unknown[]>> {
  const userId = requireUserId(ctx.actor);
  await countAttempt(ctx, ['GLEANER_DATA_EXPORTS_PER_HOUR', userId]);
  const data: Record<string, unknown[]> = {};
  for (const [table, condition] of conditionsOfTables(await ctx.db.query<ForeignKey>(FOREIGN_KEYS))) {
    const columns = await exportedColumns(ctx.db, table);
    data[table] = await ctx.db.query(`select ${columns} from ${table} where ${condition} order by 1`, [
      userId,
    ]);
  }
  return data;
}

/** For each table, the SQL condition for the rows of the user `$1`. */
function conditionsOfTables(keys: ForeignKey[]): Map<string, string> {
  const conditions = new Map([['users', 'id = $1']]);
  function add(table: string, condition: string): void {
    const earlier = conditions.get(table);
    conditions.set(table, earlier ? `${earlier} or ${condition}` : condition);
  }

  // The log has no foreign key, since its entries outlive the account.
  add('audit_entries', 'user_id = $1');
  const direct = keys.filter((key) => key.target === 'users');
  for (const { table, column } of direct) add(table, `${column} = $1`);

  // The parts of what the person owns, such as the items that a subscription has sent.
  const namingUsers = new Set(conditions.keys());
  for (const owned of direct.filter((key) => key.cascades)) {
    for (const { table, column, target, targetColumn, cascades } of keys) {
      if (target !== owned.table || !cascades || namingUsers.has(table)) continue;
      add(table, `${column} in (select ${targetColumn} from ${target} where ${owned.column} = $1)`);
    }
  }
  return conditions;
}

async function exportedColumns(db: Queryable, table: string): Promise<string> {
  const columns = await db.query<{ name: string }>(
    `select attname as name from pg_attribute
     where attrelid = $1::regclass and attnum > 0 and not attisdropped and atttypid <> 'bytea'::regtype order by attnum`,
    [table],
  );
  return columns
    .filter(({ name }) => !SECRET_COLUMN.test(name) && !WITHHELD.has(`${table}.${name}`))
    .map(({ name }) => `"${name}"`)
    .join(', ');
}
