/** For lists that also change with no event, as when another moderator approves a comment. */
export const FOLLOWING = { refresh: 'live', pollMs: 30_000 } as const;
