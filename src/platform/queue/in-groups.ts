/**
 * Runs one piece of work at a time. The payloads that come meanwhile are merged into the next, so under load they
 * share its fixed cost, and otherwise nothing waits.
 */
export function inGroups<Payload>(
  run: (payload: Payload) => Promise<unknown>,
  merge: (payloads: Payload[]) => Payload,
): (payload: Payload) => Promise<unknown> {
  let last: Promise<unknown> = Promise.resolve();
  let gathering: Payload[] | null = null;

  return async (payload) => {
    const group = gathering ?? [];
    group.push(payload);
    if (!gathering) {
      gathering = group;
      last = Promise.allSettled([last]).then(() => {
        gathering = null;
        return run(merge(group));
      });
    }
    try {
      return await last;
    } catch (error) {
      if (group.length === 1) throw error;
      // The fault may be another's.
      return run(payload);
    }
  };
}
