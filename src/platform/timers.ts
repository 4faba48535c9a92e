import { defineEvent, type Context } from './context.js';
import { readSchedule } from './schedule.js';

const TICK_MS = 1000;

/** What a timer or a job did on nobody's request, for the audit log. */
export interface ScheduledAction {
  action: string;
  subjectId?: string;
  details?: object;
}

export const actedOnSchedule = defineEvent<ScheduledAction>('acted on schedule');

export interface Timer<Ctx> {
  cron: string;
  /** The log names a timer after this function. */
  run(ctx: Ctx): Promise<unknown>;
}

/**
 * Runs each timer at its cron times, never overlapping itself. Returns the function that stops them.
 * It reads the clock every second, because a timer that slept until its time would miss the clock being set.
 */
export function startTimers<Ctx extends Context>(ctx: Ctx, timers: Timer<Ctx>[]): () => Promise<void> {
  const running = new Map<Timer<Ctx>, Promise<unknown>>();
  let lastTick = new Date();
  const waits = timers.map((timer) => {
    const nextRunAfter = readSchedule(timer.cron);
    return { timer, nextRunAfter, dueAt: nextRunAfter(lastTick) };
  });

  function fire(timer: Timer<Ctx>): void {
    const run = timer
      .run(ctx)
      .catch((err: unknown) => ctx.log.error({ err, timer: timer.run.name }, 'A timer failed.'))
      .finally(() => running.delete(timer));
    running.set(timer, run);
  }

  function tick(): void {
    const now = new Date();
    for (const wait of waits) {
      const isDue = wait.dueAt <= now;
      if (isDue || now < lastTick) wait.dueAt = wait.nextRunAfter(now);
      if (isDue && !running.has(wait.timer)) fire(wait.timer);
    }
    lastTick = now;
    nextTick = awaitTick();
  }

  const awaitTick = (): NodeJS.Timeout => setTimeout(tick, TICK_MS - (Date.now() % TICK_MS));
  let nextTick = awaitTick();

  return async () => {
    clearTimeout(nextTick);
    await Promise.all(running.values());
  };
}
