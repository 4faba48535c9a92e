import type { Answer, Caller } from '../caller.js';

export const PASSWORD = 'a password for the benchmark';

/** What a scene of mutations works with. Each round has new accounts and other articles. */
export interface Stage {
  round: number;
  admin: Caller;
  visitor: Caller;
  author: Caller & { id: string };
  reader: Caller & { id: string };
  /** Twenty gathered articles. */
  articleIds: string[];
  /** Of 50 articles that the store lacks. */
  feedUrl: string;
  as(token: string): Caller;
  /** The first column of the first row, for what the API shows to nobody. */
  lookUp(sql: string): Promise<string>;
}

export async function newAccount(
  { admin, visitor, as }: Pick<Stage, 'admin' | 'visitor' | 'as'>,
  role: string,
  email: string,
): Promise<Caller & Pick<Answer, 'id'>> {
  const { id } = await admin.mutate('createUser', { input: { email, name: role, password: PASSWORD, role } });
  const { token } = await visitor.mutate('login', { email, password: PASSWORD });
  return { ...as(token), id };
}
