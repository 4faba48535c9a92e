import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { SendMailOptions, Transporter } from 'nodemailer';
import { Undeliverable } from './outbox.js';

const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 60_000 };

/** RFC 3463 and 7505: no such mailbox or domain, a malformed or moved address, a disabled mailbox, too large a message. */
const FINAL_CODES = ['5.1.1', '5.1.2', '5.1.3', '5.1.6', '5.1.10', '5.2.1', '5.2.3', '5.3.4'];
/** How servers that give no such code word a refusal that is about us, or that passes. */
const MENDABLE =
  /relay|\bfrom\b|auth|log.?in|tls|quota|limit|exceed|too many|full|spam|block|listed|policy|denied|permit|allow|verif|suspend|later/i;

type SmtpError = Error & { command?: string; response?: string };

export async function sendBySmtp(smtpUrl: string, message: SendMailOptions): Promise<void> {
  const transport = await openTransport(smtpUrl);
  await transport.sendMail(message).catch((error: SmtpError) => {
    throw isFinal(error) ? new Undeliverable('FAILED', error.message) : explained(error);
  });
}

/** Connects and signs in, and sends nothing. */
export async function checkMailServer(smtpUrl: string): Promise<void> {
  const transport = await openTransport(smtpUrl);
  await transport.verify().catch((error: SmtpError) => {
    throw explained(error);
  });
}

async function openTransport(smtpUrl: string): Promise<Transporter> {
  // Imported here, since most commands send nothing.
  const { createTransport } = await import('nodemailer');
  const url = new URL(smtpUrl);
  // Nodemailer lets no parameter of the URL turn this off.
  const requireTLS = Boolean(url.username || url.password) && !staysOnThisMachine(url);
  return createTransport({ url: smtpUrl, requireTLS, ...TIMEOUTS });
}

function staysOnThisMachine({ hostname, searchParams }: URL): boolean {
  // Either of these leads elsewhere, whatever the host is.
  if (searchParams.has('service') || searchParams.has('proxy')) return false;
  const host = hostname.replace(/^\[|\]$/g, '').toLowerCase();
  return isIP(host) ? ipaddr.process(host).range() === 'loopback' : host === 'localhost';
}

/** Whether no later try can help. A 5xx does not say so: it also answers a daily cap, or a refused sender or relay. */
function isFinal({ command, response = '' }: SmtpError): boolean {
  if (!response.startsWith('5') || (command !== 'RCPT TO' && command !== 'DATA')) return false;
  const words = response.replace(/\S+@\S+/g, '');
  // Postfix reports an unknown sender at RCPT TO, and may use a recipient's code for it.
  if (/sender/i.test(words)) return false;
  const code = /^\d{3}[ -]#?(5\.[1-9]\.\d+)/.exec(response)?.[1];
  if (code) return FINAL_CODES.includes(code);
  return command === 'RCPT TO' && /^55[013]/.test(response) && !MENDABLE.test(words);
}

function explained(error: SmtpError): Error {
  if (error.command !== 'STARTTLS') return error;
  return new Error(
    'The mail server did not start TLS, so neither a password nor mail was sent. ' +
      `Use smtps:// or a port that offers STARTTLS. ${error.message}`,
  );
}
