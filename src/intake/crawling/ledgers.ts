import type { Context } from '../../platform/index.js';
import type { KnownAddress, Ledger, LedgerEntry } from '../../sources/index.js';
import { urlKeyOf } from '../identity/traits.js';

const DAYS_KEPT = 90;

/** The ledger of a saved source, for one run. */
export class StoredLedger implements Ledger {
  private tidied?: Promise<unknown>;

  constructor(
    private readonly ctx: Context,
    private readonly source: { id: string; revision: number },
    private readonly onTake: () => Promise<void>,
  ) {}

  async find<Note>(addresses: string[]): Promise<KnownAddress<Note>[]> {
    if (addresses.length === 0) return [];
    const rows = await this.query<{ note: string | null; isQueued: boolean; isStored: boolean }>(
      `with asked as (
         update ledger_entries set asked_at = $3
         where source_id = $1 and url_key = any($2::bigint[]) and asked_at < $3::timestamptz - interval '7 days'
       )
       select e.note, e.due_at is not null as "isQueued", coalesce(
         (select true from sightings where url_key = wanted.key and source_id = $1 limit 1),
         (select true from story_links where url_key = wanted.key and source_id = $1), false) as "isStored"
       from unnest($2::bigint[]) with ordinality as wanted(key, position)
       left join ledger_entries e on e.source_id = $1 and e.url_key = wanted.key
       order by wanted.position`,
      [addresses.map(urlKeyOf), this.ctx.now()],
    );
    return rows.map((row) => ({
      ...row,
      note: row.note === null ? undefined : (JSON.parse(row.note) as Note),
    }));
  }

  async save<Note>(entries: LedgerEntry<Note>[]): Promise<void> {
    if (entries.length === 0) return;
    const byKey = new Map(entries.map((entry) => [urlKeyOf(entry.address), entry]));
    const latest = [...byKey.values()];
    await this.query(
      `insert into ledger_entries as e (source_id, revision, asked_at, url_key, note, rank, due_at)
       select $1, $2, $3, * from unnest($4::bigint[], $5::text[], $6::integer[], $7::timestamptz[])
       on conflict (source_id, url_key) do update set revision = $2, asked_at = $3, note = excluded.note,
         rank = excluded.rank, due_at = excluded.due_at,
         place = case when e.due_at is null then excluded.place else e.place end`,
      [
        this.source.revision,
        this.ctx.now(),
        [...byKey.keys()],
        latest.map(({ note }) => JSON.stringify(note)),
        latest.map(({ queue }) => queue?.rank ?? null),
        latest.map(({ queue }) => queue?.dueAt ?? null),
      ],
    );
  }

  async takeNext<Note>(startedAt: Date): Promise<Note | undefined> {
    await this.onTake();
    // At the back of the queue, it is not also taken by a second run, and cannot kill one process after another.
    const [row] = await this.query<{ note: string }>(
      `update ledger_entries set place = default where source_id = $1 and url_key = (
         select url_key from ledger_entries where source_id = $1 and due_at <= $2
         order by rank, place limit 1 for update skip locked
       ) returning note`,
      [startedAt],
    );
    return row && (JSON.parse(row.note) as Note);
  }

  /** `$1` is the source. Tidying waits for the first use, so a source that keeps no ledger pays nothing. */
  private async query<Row>(sql: string, values: unknown[]): Promise<Row[]> {
    const { ctx, source } = this;
    await (this.tidied ??= ctx.db.query(
      `delete from ledger_entries where source_id = $1
         and (revision < $2 or asked_at < $3::timestamptz - interval '${DAYS_KEPT} days')`,
      [source.id, source.revision, ctx.now()],
    ));
    return ctx.db.query<Row>(sql, [source.id, ...values]);
  }
}
