import { defineEvent } from './context.js';
import type { Logger } from './log.js';
import { readSchedule } from './schedule.js';

const TICK_MS = 1000;

/** What a timer or a job did on nobody's request, for the audit log. */
export interface ScheduledAction {
  action: string;
  subjectId?: string;
  details?: object;
}

export const actedOnSchedule = defineEvent<ScheduledAction>('acted on schedule');

export interface Timer {
  name: string;
  cron: string;
  run(): Promise<unknown>;
}

/**
 * Runs each timer at its cron times, never overlapping itself. Returns the function that stops them.
 * It reads the clock every second, because a timer that slept until its time would miss the clock being set.
 */
export function startTimers(timers: Timer[], log: Logger): () => Promise<void> {
  const running = new Map<Timer, Promise<unknown>>();
  let lastTick = new Date();
  const waits = timers.map((timer) => {
    const nextRunAfter = readSchedule(timer.cron);
    return { timer, nextRunAfter, dueAt: nextRunAfter(lastTick) };
  });

  function fire(timer: Timer): void {
    if (running.has(timer)) return;
    const run = timer
      .run()
      .catch((err: unknown) => log.error({ err, timer: timer.name }, 'A timer failed.'))
      .finally(() => running.delete(timer));
    running.set(timer, run);
  }

  function tick(): void {
    const now = new Date();
    for (const wait of waits) {
      const isDue = wait.dueAt <= now;
      if (isDue || now < lastTick) wait.dueAt = wait.nextRunAfter(now);
      if (isDue) fire(wait.timer);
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
