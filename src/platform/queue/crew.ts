import { EventEmitter } from 'node:events';
import { runTaskList, type RunnerOptions, type TaskList } from 'graphile-worker';
import type { WorkerEvents, WorkerPool } from 'graphile-worker';
import type { Pool } from 'pg';

// Most jobs wait on the network, and hold a database connection only while they write.
export const JOBS_AT_ONCE = 8;

// Unbatched, a failure to record a job's end is an unhandled rejection, which ends the process.
const RECORDING = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };

/** What crews have in common. The queue keeps something of each for good, so they are shared until one breaks. */
export function crewOptions(options: RunnerOptions): RunnerOptions & { events: WorkerEvents } {
  const events: WorkerEvents = new EventEmitter().setMaxListeners(0);
  return { ...options, concurrency: JOBS_AT_ONCE, preset: RECORDING, events };
}

/** One pool of the queue's workers. Jobs are locked under its id. */
export class Crew {
  /** It lost touch with the database, and may hold locks on jobs that it does not run. */
  isBroken = false;
  /** Resolves when it has been dismissed and has recorded its last job, or has broken. */
  readonly ended: Promise<void>;
  private readonly workers: WorkerPool;
  private readonly running = new Set<{ name: string; startedAt: number }>();

  constructor(options: ReturnType<typeof crewOptions>, tasks: TaskList, pool: Pool) {
    this.workers = runTaskList(options, this.watched(tasks), pool);
    this.ended = this.untilEnded(options.events);
  }

  get id(): string {
    return this.workers.id;
  }

  get isFull(): boolean {
    return this.running.size === JOBS_AT_ONCE;
  }

  /** The names of the jobs that have been running for longer than this. */
  slowJobs(milliseconds: number): string[] {
    const jobs = [...this.running];
    return jobs.filter((job) => performance.now() - job.startedAt > milliseconds).map((job) => job.name);
  }

  /** It finishes its jobs and takes no more. */
  dismiss(): void {
    if (this.workers._shuttingDown) return;
    Promise.resolve(this.workers.gracefulShutdown()).catch(() => undefined);
  }

  private watched(tasks: TaskList): TaskList {
    const watched: TaskList = {};
    for (const [name, task] of Object.entries(tasks)) {
      watched[name] = async (payload, helpers) => {
        const run = { name, startedAt: performance.now() };
        this.running.add(run);
        try {
          await task?.(payload, helpers);
        } finally {
          this.running.delete(run);
        }
      };
    }
    return watched;
  }

  private async untilEnded(events: WorkerEvents): Promise<void> {
    let end = (): void => undefined;
    const ended = new Promise<void>((resolve) => (end = resolve));
    const breakDown = (workers: WorkerPool): void => {
      if (workers !== this.workers) return;
      this.isBroken = true;
      end();
    };
    // A claim may have been committed even though its answer never came.
    const onClaimFailed = (event: { worker: { workerPool: WorkerPool } }): void =>
      breakDown(event.worker.workerPool);
    // After this the pool shuts itself down, and never reports that it has.
    const onRecordFailed = (event: { workerPool: WorkerPool }): void => breakDown(event.workerPool);
    events.on('worker:getJob:error', onClaimFailed).on('pool:fatalError', onRecordFailed);
    this.workers.promise.then(end, () => breakDown(this.workers));
    await ended;
    events.off('worker:getJob:error', onClaimFailed).off('pool:fatalError', onRecordFailed);
  }
}
