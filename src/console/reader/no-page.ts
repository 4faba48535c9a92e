/** Stands in for a list whose owner, such as a topic or a comment, is gone. */
export const NO_PAGE = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
