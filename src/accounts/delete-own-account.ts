import { Refusal, requireRow, takeLock, type Context, type Transaction } from '../platform/index.js';
import { UserEntity } from './user.entity.js';
import { confirmPassword, hasAdmin } from './users.js';

export interface AccountServices {
  /** What stages must do before an account's row goes, beyond what their foreign keys do. */
  erasers: ((tx: Transaction, userId: string) => Promise<void>)[];
}

export async function deleteOwnAccount(ctx: Context & AccountServices, password: string): Promise<void> {
  const { id } = await confirmPassword(ctx, password);
  await ctx.transaction(async (tx) => {
    await takeLock(tx, 'admins');
    // Waits for the person's writes that are under way, and holds back new ones, so that the erasers miss none.
    await tx.query('select from users where id = $1 for update', [id]);
    const { role } = await requireRow(tx, UserEntity, id);
    for (const erase of ctx.erasers) await erase(tx, id);
    await tx.manager.delete(UserEntity, { id });
    if (role === 'ADMIN' && !(await hasAdmin(tx))) {
      throw new Refusal('CONFLICT', 'The last admin cannot be deleted. Make another admin first.');
    }
  });
}
