import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export type ReceivedMail = ParsedMail & { recipients: string[] };

/**
 * A real SMTP server on loopback until the test ends. Start the app with `startTestApp(mailbox.settings)`;
 * queued mail has arrived when `drainJobs` returns.
 */
export async function startMailbox() {
  const received: ReceivedMail[] = [];
  let refusal: number | null = null;
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    onRcptTo({ address }, _session, done) {
      done(
        refusal
          ? Object.assign(new Error(`Not this time, <${address}>`), { responseCode: refusal })
          : undefined,
      );
    },
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream).then((mail) => {
        received.push({ ...mail, recipients });
        done();
      }, done);
    },
  });
  // A sender may be killed in the middle of a message.
  server.on('error', () => undefined);
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));

  return {
    settings: { SMTP_URL: `smtp://127.0.0.1:${(socket.address() as AddressInfo).port}` },
    received,
    sentTo: (address: string) => received.filter((mail) => mail.recipients.includes(address)),
    /** Answers every recipient with this SMTP code; null accepts mail again. */
    refuseWith: (code: number | null) => void (refusal = code),
  };
}
