import type { SendMailOptions } from 'nodemailer';
import type { Context, Transaction } from '../context.js';
import { siteUrl } from '../site-url.js';
import { fileMail, NO_MAIL_SERVER } from './mail-folder.js';
import { queueDeliveries, sendDue, type ClaimedDelivery } from './outbox.js';
import { sendBySmtp } from './smtp.js';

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
  /** For mail that holds a secret, such as a reset link: it is erased once it is sent or given up. */
  confidential?: boolean;
}

/** With its attachments in Base64. */
type StoredMail = Mail<string>;

/** The mail is sent if and only if the transaction commits. Begin its links with `siteUrl(ctx)`. */
export async function queueMail(tx: Transaction, ...mails: Mail[]): Promise<void> {
  const parcels = mails.map((mail) => {
    const attachments = mail.attachments?.map((file) => ({
      ...file,
      content: Buffer.from(file.content).toString('base64'),
    }));
    const content = { ...mail, attachments };
    return { recipient: mail.to, subject: mail.subject, content, isConfidential: mail.confidential };
  });
  await queueDeliveries<StoredMail>(tx, 'NOTICE', parcels);
}

export function sendNotices(ctx: Context): Promise<void> {
  return sendDue(ctx, 'NOTICE', (_, delivery: ClaimedDelivery<StoredMail>) =>
    sendMail(ctx, delivery, delivery.content),
  );
}

/** For couriers: hands a delivery's mail to the SMTP server. */
export async function sendMail(
  ctx: Context,
  delivery: { id: string; uuid: string },
  mail: StoredMail,
): Promise<void> {
  const message = compose(ctx, delivery.uuid, mail);
  if (ctx.config.smtpUrl) return sendBySmtp(ctx.config.smtpUrl, message);
  await fileMail(ctx, delivery, message);
  throw new Error(NO_MAIL_SERVER);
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
