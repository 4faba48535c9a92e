import { z } from 'zod';
import { checkInput, defineEvent, type Context } from '../platform/index.js';
import { countMailRequest, mailToken, redeemToken } from './mailed-tokens.js';
import { passwordSchema } from './passwords.js';
import type { SignedIn } from './sessions.js';
import { UserEntity, VERIFIED } from './user.entity.js';
import { emailSchema } from './users.js';

export const passwordResetRequested = defineEvent<{ email: string }>('password reset requested');

/** A job looks the address up, so neither the answer nor its time tells who has an account. */
export async function requestPasswordReset(
  ctx: Context,
  input: unknown,
  clientAddress: string,
): Promise<void> {
  const { email } = checkInput(z.object({ email: emailSchema }), input);
  await countMailRequest(ctx, 'reset-password', email, clientAddress);
  await ctx.transaction((tx) => tx.emit(passwordResetRequested, { email }));
}

export function mailPasswordReset(ctx: Context, { email }: { email: string }): Promise<void> {
  return ctx.transaction(async (tx) => {
    const user = await tx.manager.findOne(UserEntity, {
      where: { email, disabled: false, ...VERIFIED },
      // Or a link could go to an address that is just being taken from the account.
      lock: { mode: 'pessimistic_read' },
    });
    if (user) await mailToken(ctx, tx, 'reset-password', user);
  });
}

export function resetPassword(ctx: Context, input: unknown): Promise<SignedIn> {
  const proof = checkInput(z.object({ token: z.string(), password: passwordSchema }), input);
  return redeemToken(ctx, 'reset-password', proof);
}
