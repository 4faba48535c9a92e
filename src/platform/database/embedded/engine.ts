import { appendFileSync, fsyncSync } from 'node:fs';
import { inspect } from 'node:util';
import { PGlite, type Extension } from '@electric-sql/pglite';
import { CLUSTER, startOnWholeCluster } from './cluster-folder.js';
import { BACKEND, firstColumn, queryMessage, splitMessages } from './protocol.js';

const SETTINGS = {
  // The default, fdatasync, does nothing in WebAssembly.
  wal_sync_method: 'fsync',
  timezone: 'UTC',
  max_wal_size: '128MB',
  min_wal_size: '32MB',
  // Low enough for PostgreSQL to refuse a deep recursion before V8's stack runs out.
  max_stack_depth: '1MB',
  // Clients get their own errors; the log only has to explain a crash.
  log_min_messages: 'fatal',
};

// The exit status by which PGlite signals an ordinary SQL error.
const SQL_ERROR_STATUS = 100;

const ENTRY_POINTS = [
  '_PostgresMainLoopOnce',
  '_PostgresMainLongJmp',
  '_PostgresSendReadyForQueryIfNecessary',
] as const;

const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'), // -F turns fsync off.
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
];

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

// Emscripten's file system for Node has no fsync, and reports success without it.
const durableFiles: Extension = {
  name: 'durable-files',
  setup: async (_pglite, options: { preRun: unknown[] }) => {
    const addFsync = ({ NODEFS }: { NODEFS: NodeFileSystem }): void => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...options.preRun, addFsync] } };
  },
};

/** What PostgreSQL's signal handler would set. The module exports their addresses. */
type Flag = '_QueryCancelPending' | '_InterruptPending';

/** The one PostgreSQL session. Its calls block until the answer is complete. */
export class Engine {
  constructor(private readonly pglite: PGlite) {}

  /** Takes and returns messages of the wire protocol. */
  exchange(request: Buffer): Buffer {
    // An interruption that came too late for its statement must not hit this one.
    this.setFlag('_QueryCancelPending', 0);
    const chunks: Buffer[] = [];
    // Async in name only. Unlike execProtocolRawSync, it does not parse and keep every row.
    void this.pglite.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
    });
    return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
  }

  /** Runs the host's own SQL and returns the first column. */
  query(sql: string): string[] {
    const messages = splitMessages(this.exchange(queryMessage(sql)));
    return messages.filter((message) => message[0] === BACKEND.dataRow).map(firstColumn);
  }

  interrupt(): void {
    this.setFlag('_QueryCancelPending', 1);
    this.setFlag('_InterruptPending', 1);
  }

  close(): Promise<void> {
    return this.pglite.close();
  }

  private setFlag(name: Flag, value: 0 | 1): void {
    const postgres = this.pglite.Module as unknown as Record<Flag, number> & { HEAPU8: Uint8Array };
    postgres.HEAPU8[postgres[name]] = value;
  }
}

/**
 * PGlite swallows a PANIC, a failed fsync or a stack overflow and carries on with a broken session,
 * which hangs or worse. Exiting lets the next host recover from the write-ahead log.
 */
function exitOnCrash({ Module: postgres }: PGlite, complaint: () => string | undefined): void {
  for (const name of ENTRY_POINTS) {
    const run = postgres[name];
    postgres[name] = () => {
      try {
        run();
      } catch (error) {
        if ((error as { status?: number }).status === SQL_ERROR_STATUS) throw error;
        try {
          appendFileSync('crash.log', `${new Date().toISOString()} ${complaint() ?? inspect(error)}\n`);
        } finally {
          process.exit(1);
        }
      }
    };
  }
}

export function openEngine(): Promise<Engine> {
  return startOnWholeCluster(async () => {
    // PGlite's own error never says why PostgreSQL gave up.
    let complaint: string | undefined;
    try {
      const pglite = await PGlite.create(CLUSTER, {
        startParams: START_PARAMETERS,
        extensions: { durableFiles },
        onStderr: (line) => {
          complaint ??= /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
          return false;
        },
      });
      exitOnCrash(pglite, () => complaint);
      return new Engine(pglite);
    } catch (cause) {
      const reason = complaint ?? (cause instanceof Error ? cause.message : inspect(cause));
      throw new Error(
        `PostgreSQL did not start (${reason}). Check free space and permissions; if files are damaged, restore the folder from a backup.`,
        { cause },
      );
    }
  });
}
