// An uploaded file waits in the database, because the server that imports it may be another one.
import { randomUUID } from 'node:crypto';
import { requirePermission } from '../accounts/index.js';
import {
  checkInput,
  createTask,
  defineEvent,
  Refusal,
  runTask,
  saveProgress,
  type Actor,
  type Context,
  type Task,
} from '../platform/index.js';
import { importFile, importOptions, type ImportContext, type ImportOptions } from './import-file.js';
import type { ImportReport } from './import-report.js';

const CHUNK_BYTES = 256 * 1024;
const MAX_GIGABYTES = 2;

interface Upload {
  uploadId: string;
  name: string;
  options: ImportOptions;
  /** The job may do only what the sender may. */
  actor: Actor;
}

export const fileUploaded = defineEvent<{ taskId: string }>('file uploaded');

async function* inChunks(body: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of body) {
    pieces.push(piece);
    if ((size += piece.length) < CHUNK_BYTES) continue;
    yield Buffer.concat(pieces.splice(0));
    size = 0;
  }
  if (size > 0) yield Buffer.concat(pieces);
}

async function* chunksOf(ctx: Context, uploadId: string): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; position++) {
    const [chunk] = await ctx.db.prepared<{ bytes: Buffer }>(
      'select bytes from upload_chunks where upload_id = $1 and position = $2',
      [uploadId, position],
    );
    if (!chunk) return;
    yield chunk.bytes;
  }
}

async function discard(ctx: Context, uploadId: string): Promise<void> {
  await ctx.db.query('delete from upload_chunks where upload_id = $1', [uploadId]);
}

/** Keeps the file and queues its import. */
export async function receiveUpload(
  ctx: Context,
  file: { name: string; statedSize: number; body: AsyncIterable<Uint8Array> },
  given: unknown,
): Promise<Task> {
  requirePermission(ctx.actor, 'import articles');
  const state: Upload = {
    uploadId: randomUUID(),
    // Only the extension matters.
    name: /(?:\.\w{1,8}){1,2}$/.exec(file.name)?.[0] ?? '',
    options: checkInput(importOptions, given),
    actor: { role: ctx.actor.role, userId: ctx.actor.userId },
  };
  let [position, total] = [0, 0];
  function checkSize(bytes: number): void {
    if (bytes <= MAX_GIGABYTES * 2 ** 30) return;
    throw new Refusal(
      'BAD_USER_INPUT',
      `An upload can be up to ${MAX_GIGABYTES} GB. Gzip it, or use gleaner import.`,
    );
  }
  checkSize(file.statedSize);
  try {
    for await (const chunk of inChunks(file.body)) {
      checkSize((total += chunk.length));
      await ctx.db.prepared(
        'insert into upload_chunks (upload_id, position, bytes, created_at) values ($1, $2, $3, $4)',
        [state.uploadId, position++, chunk, ctx.now()],
      );
    }
    if (total === 0) throw new Refusal('BAD_USER_INPUT', 'Send the file as the body of the request.');
    return await ctx.transaction(async (tx) => {
      const task = await createTask(ctx, tx, { kind: 'IMPORT', total, state });
      await tx.emit(fileUploaded, { taskId: task.id });
      return task;
    });
  } catch (error) {
    await discard(ctx, state.uploadId);
    throw error;
  }
}

export async function importUpload(ctx: ImportContext, { taskId }: { taskId: string }): Promise<void> {
  await runTask<Upload>(ctx, taskId, ({ state: { uploadId, name, options, actor }, result }) =>
    importFile({ ...ctx, actor }, { name, open: () => chunksOf(ctx, uploadId) }, options, {
      resumeFrom: result as ImportReport | null,
      onProgress: (report, done) => saveProgress(ctx.db, taskId, { done, result: report }),
    }),
  );
  await ctx.db.query(
    `delete from upload_chunks where upload_id = (select (state->>'uploadId')::uuid from tasks where id = $1)`,
    [taskId],
  );
}

/** Removes what a server had received when it was killed in the middle of an upload. */
export async function forgetAbandonedUploads(ctx: Context): Promise<void> {
  await ctx.db.query(
    `delete from upload_chunks where created_at < $1::timestamptz - interval '1 day'
     and not exists (select from tasks where finished_at is null and state->>'uploadId' = upload_id::text)`,
    [ctx.now()],
  );
}
