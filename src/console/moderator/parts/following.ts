/** For lists that also change with no event, as when an article is submitted or a comment is held. */
export const FOLLOWING = { refresh: 'live', pollMs: 10_000 } as const;
