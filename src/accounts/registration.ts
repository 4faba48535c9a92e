// The name and password are chosen only by whoever opens the link, so registering another's address gains nothing.
import { z } from 'zod';
import { checkInput, defineEvent, queueMail, Refusal, shortText, type Context } from '../platform/index.js';
import { countMailRequest, mailToken, redeemToken } from './mailed-tokens.js';
import { passwordSchema } from './passwords.js';
import type { SignedIn } from './sessions.js';
import { emailSchema } from './users.js';

export const registrationRequested = defineEvent<{ email: string }>('registration requested');

const verificationSchema = z.object({ token: z.string(), name: shortText(), password: passwordSchema });

/** A job looks the address up, so neither the answer nor its time tells who has an account. */
export async function register(ctx: Context, input: unknown, clientAddress: string): Promise<void> {
  requireOpenRegistration(ctx);
  const { email } = checkInput(z.object({ email: emailSchema }), input);
  await countMailRequest(ctx, 'verify-email', email, clientAddress);
  await ctx.transaction((tx) => tx.emit(registrationRequested, { email }));
}

export function mailVerification(ctx: Context, { email }: { email: string }): Promise<void> {
  return ctx.transaction(async (tx) => {
    const [unverified] = await tx.query<{ id: string }>(
      `insert into users (email, name, role, password_hash, disabled, created_at)
       values ($1, '', 'READER', '', false, $2)
       on conflict (email) do update set created_at = excluded.created_at where users.verified_at is null
       returning id`,
      [email, ctx.now()],
    );
    if (unverified) return mailToken(ctx, tx, 'verify-email', { id: unverified.id, email });
    await queueMail(tx, {
      to: email,
      subject: 'You already have an account',
      text:
        'Somebody asked to register this address, which has an account. Nothing has changed.\n\n' +
        'If it was you, sign in, or ask to reset your password.\n',
    });
  });
}

export function verifyEmail(ctx: Context, input: unknown): Promise<SignedIn> {
  requireOpenRegistration(ctx);
  const { name, ...proof } = checkInput(verificationSchema, input);
  return redeemToken(ctx, 'verify-email', proof, { name, verifiedAt: ctx.now() });
}

export function isRegistrationOpen(ctx: Context): boolean {
  return ctx.config.registration === 'open';
}

function requireOpenRegistration(ctx: Context): void {
  if (!isRegistrationOpen(ctx)) {
    throw new Refusal('FORBIDDEN', 'Registration is closed. An admin can make an account.');
  }
}
