import type { Context } from '../../platform/index.js';
import { SourceError } from '../../sources/index.js';

/** Gives `work` a signal that is aborted when its time is up, when Gleaner stops, or when it has failed. */
export async function withDeadline<Result>(
  ctx: Context,
  seconds: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  ctx.stopping.throwIfAborted();
  const deadline = new AbortController();
  const overdue = `The run was stopped after ${seconds} seconds.`;
  const timer = setTimeout(() => deadline.abort(new SourceError('TIMED_OUT', overdue)), seconds * 1000);
  const stop = (): void => deadline.abort(ctx.stopping.reason);
  ctx.stopping.addEventListener('abort', stop);
  try {
    return await work(deadline.signal);
  } catch (error) {
    deadline.abort(error);
    throw error;
  } finally {
    clearTimeout(timer);
    ctx.stopping.removeEventListener('abort', stop);
  }
}
