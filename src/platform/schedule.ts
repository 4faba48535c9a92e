import { createTask, validateDetailed } from 'node-cron';
import type { Logger } from './log.js';
import { Refusal } from './refusal.js';

/** The next time that a cron expression matches. Refuses one that is malformed or never matches. */
export function nextRunOf(cron: string, timezone = 'UTC'): Date {
  const [fault] = validateDetailed(cron).errors;
  if (fault) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `schedule is not a cron expression such as "*/30 * * * *": ${fault.message}`,
    );
  }
  const task = createTask(cron, () => undefined, { timezone });
  try {
    const [next] = task.getNextRuns(1);
    if (!next) throw new Refusal('BAD_USER_INPUT', `schedule "${cron}" never comes round.`);
    return next;
  } finally {
    void task.destroy();
  }
}

export interface Timer {
  name: string;
  cron: string;
  run(): Promise<unknown>;
}

/** Runs each timer at its cron times, never overlapping itself. Returns the function that stops them. */
export function startTimers(timers: Timer[], log: Logger): () => Promise<void> {
  const running = new Map<Timer, Promise<unknown>>();

  function fire(timer: Timer): void {
    if (running.has(timer)) return;
    const run = timer
      .run()
      .catch((err: unknown) => log.error({ err, timer: timer.name }, 'A timer failed.'))
      .finally(() => running.delete(timer));
    running.set(timer, run);
  }

  const options = { timezone: 'UTC', suppressMissedWarning: true };
  const tasks = timers.map((timer) => createTask(timer.cron, () => fire(timer), options));
  for (const task of tasks) void task.start();

  return async () => {
    for (const task of tasks) await task.destroy();
    await Promise.all(running.values());
  };
}
