// Without SMTP_URL a mail is written here to be looked at. That is no delivery.
import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SendMailOptions } from 'nodemailer';
import type { Context } from '../context.js';
import type { Delivery } from './delivery.entity.js';

export const NO_MAIL_SERVER =
  'SMTP_URL is not set, so the mail was not sent. A copy is in mail/ in the data folder.';

const folderOf = (ctx: Context): string => join(ctx.config.dataDir, 'mail');

export async function fileMail(
  ctx: Context,
  { id, uuid }: Pick<Delivery, 'id' | 'uuid'>,
  message: SendMailOptions,
): Promise<void> {
  // Imported here, since most commands send nothing.
  const { createTransport } = await import('nodemailer');
  const written = await createTransport({ streamTransport: true, buffer: true }).sendMail(message);
  const file = join(folderOf(ctx), `${id}-${uuid}.eml`);
  await mkdir(folderOf(ctx), { recursive: true, mode: 0o700 });
  await writeFile(file, written.message, { mode: 0o600 });
  ctx.log.info({ file }, 'SMTP_URL is not set, so a mail was written to a file and not sent.');
}

/**
 * Release 0.1.0 recorded a filed mail as sent, and only its file tells so, which a migration cannot see.
 * A mail that was filed and later did go out has more than one attempt.
 */
export async function markFiledMailUnsent(ctx: Context): Promise<void> {
  if (!existsSync(folderOf(ctx))) return;
  await ctx.db.query(
    `update deliveries set status = 'FAILED', attempts = jsonb_set(attempts, '{0,fault}', to_jsonb($2::text))
     where status = 'SENT' and jsonb_array_length(attempts) = 1
       and id || '-' || uuid || '.eml' in (select unnest($1::text[]))`,
    [await readdir(folderOf(ctx)), NO_MAIL_SERVER],
  );
}
