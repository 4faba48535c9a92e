// PGlite has no background processes, so the host does the work of autovacuum and the checkpointer.
import type { Bridge } from './bridge.js';
import type { Engine } from './engine.js';

const INTERVAL_MS = 2000;

// Autovacuum's default thresholds. They grow with the table, so a long load is not rescanned over and over.
const DUE_TABLES = `
  SELECT CASE WHEN needs_vacuum THEN 'VACUUM ANALYZE ' ELSE 'ANALYZE ' END || oid::regclass
  FROM pg_class,
    greatest(reltuples, 0) AS row_count,
    LATERAL (
      SELECT pg_stat_get_dead_tuples(oid) > 50 + 0.2 * row_count
        OR pg_stat_get_ins_since_vacuum(oid) > 1000 + 0.2 * row_count AS needs_vacuum
    ) AS vacuum
  WHERE relkind IN ('r', 'm') AND relpersistence <> 't'
    AND (needs_vacuum
      OR relname <> 'pg_statistic' AND pg_stat_get_mod_since_analyze(oid) > 50 + 0.1 * row_count)`;

// Bounds both the log's size on disk and the replay after a crash.
const DUE_CHECKPOINT = `
  SELECT 'CHECKPOINT' FROM pg_control_checkpoint()
  WHERE pg_current_wal_insert_lsn() - redo_lsn > pg_size_bytes('32MB')`;

export function scheduleMaintenance(bridge: Bridge, engine: Engine): NodeJS.Timeout {
  let batchesSeen = 0;

  function maintain(): void {
    if (bridge.batchCount === batchesSeen) return;
    batchesSeen = bridge.batchCount;
    engine.query('SELECT pg_stat_force_next_flush()');
    for (const due of [DUE_TABLES, DUE_CHECKPOINT]) {
      for (const statement of engine.query(due)) engine.query(statement);
    }
  }

  return setInterval(() => bridge.enqueue(maintain), INTERVAL_MS);
}
