import { text } from 'node:stream/consumers';
import { setPasswordAsOperator } from '../accounts/index.js';
import { withAuditedApp } from './with-app.js';

// A password given as an argument would show in the list of processes and in the shell's history.
export async function resetPassword(
  email: string | undefined,
  { stdin }: { stdin?: boolean },
): Promise<void> {
  const chosen = stdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : undefined;
  const account = await withAuditedApp('reset-password', ({ ctx }) =>
    setPasswordAsOperator(ctx, email, chosen),
  );
  console.error(`${account.email} has a new password, and has been signed out everywhere.`);
  if (account.disabled) {
    console.error('The account is disabled, and cannot sign in until an admin enables it.');
  }
  if (!stdin) console.log(account.password);
}
