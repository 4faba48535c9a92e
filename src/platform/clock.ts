/** Machines' clocks may differ by this much. A time that is further ahead than it can be comes from a fast clock. */
export const CLOCK_TOLERANCE_MS = 60_000;

/** The latest that a sound clock can read when this one reads `now`. */
export function latestSoundTime(now: Date): Date {
  return new Date(now.getTime() + CLOCK_TOLERANCE_MS);
}
