import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SendMailOptions } from 'nodemailer';
import type { Context, Transaction } from '../context.js';
import { siteUrl } from '../site-url.js';
import { queueDeliveries, sendDue, Undeliverable, type ClaimedDelivery } from './outbox.js';

const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 60_000 };

export interface Mail<Bytes = Uint8Array> {
  /** One address. */
  to: string;
  subject: string;
  text: string;
  /** Sent as it is, so put text into it with `escapeHtml`. */
  html?: string;
  attachments?: { filename: string; contentType: string; content: Bytes }[];
  /** Where a POST stops mail of this sort (RFC 8058). */
  unsubscribeUrl?: string;
  /** For mail that holds a secret, such as a reset link: it is erased once sent, and cannot be replayed. */
  confidential?: boolean;
}

/** With its attachments in Base64. */
type StoredMail = Mail<string>;

/** The mail is sent if and only if the transaction commits. Begin its links with `siteUrl(ctx)`. */
export function queueMail(tx: Transaction, ...mails: Mail[]): Promise<void> {
  const parcels = mails.map((mail) => {
    const attachments = mail.attachments?.map((file) => ({
      ...file,
      content: Buffer.from(file.content).toString('base64'),
    }));
    const content = { ...mail, attachments };
    return { recipient: mail.to, subject: mail.subject, content, isConfidential: mail.confidential };
  });
  return queueDeliveries<StoredMail>(tx, 'NOTICE', parcels);
}

export function sendNotices(ctx: Context): Promise<void> {
  return sendDue(ctx, 'NOTICE', (_, delivery: ClaimedDelivery<StoredMail>) =>
    sendMail(ctx, delivery, delivery.content),
  );
}

/** For couriers: hands a delivery's mail to the SMTP server, or writes it to the mail folder. */
export async function sendMail(
  ctx: Context,
  { id, uuid }: { id: string; uuid: string },
  mail: StoredMail,
): Promise<void> {
  // Imported here, since most commands send nothing.
  const { createTransport } = await import('nodemailer');
  const message = compose(ctx, uuid, mail);
  const { smtpUrl, dataDir } = ctx.config;
  if (smtpUrl) {
    await createTransport({ url: smtpUrl, ...TIMEOUTS })
      .sendMail(message)
      .catch((error: Error & { command?: string; responseCode?: number }) => {
        // A refused sign-in or sender is ours to mend, so that is tried again.
        const isFinal = (error.responseCode ?? 0) >= 500 && ['RCPT TO', 'DATA'].includes(error.command ?? '');
        throw isFinal ? new Undeliverable('FAILED', error.message) : error;
      });
    return;
  }
  const written = await createTransport({ streamTransport: true, buffer: true }).sendMail(message);
  const folder = join(dataDir, 'mail');
  const file = join(folder, `${id}-${uuid}.eml`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(file, written.message, { mode: 0o600 });
  ctx.log.info({ file }, 'SMTP_URL is not set, so a mail was written to a file and not sent.');
}

/** Connects and signs in, and sends nothing. */
export async function checkMailServer(smtpUrl: string): Promise<void> {
  const { createTransport } = await import('nodemailer');
  await createTransport({ url: smtpUrl, ...TIMEOUTS }).verify();
}

function compose(ctx: Context, uuid: string, mail: StoredMail): SendMailOptions {
  const host = new URL(siteUrl(ctx)).hostname;
  const domain = /[a-z]$/.test(host) ? host : 'localhost';
  const unsubscribing = mail.unsubscribeUrl && {
    // Prepared, or the address would be folded onto a line of its own, which some mailboxes do not read.
    'List-Unsubscribe': { prepared: true, value: `<${mail.unsubscribeUrl}>` },
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  };
  return {
    from: ctx.config.mailFrom ?? { name: 'Gleaner', address: `gleaner@${domain}` },
    // As a string it would be read as a list of addresses.
    to: { name: '', address: mail.to },
    messageId: `<${uuid}@${domain}>`,
    subject: mail.subject,
    text: mail.text,
    html: mail.html,
    attachments: mail.attachments?.map((file) => ({ ...file, encoding: 'base64' })),
    headers: { 'Auto-Submitted': 'auto-generated', ...unsubscribing },
    disableFileAccess: true,
    disableUrlAccess: true,
  };
}
