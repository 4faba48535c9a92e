import dns from 'node:dns';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { onTestFinished, vi } from 'vitest';

/** An SMTP server on loopback that answers as the options say, until the test ends. Returns its port. */
export async function serveSmtp(options: SMTPServerOptions): Promise<number> {
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 50,
    ...options,
  });
  server.on('error', () => undefined);
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));
  return (socket.address() as AddressInfo).port;
}

/** Stands in for DNS, as Nodemailer asks it: every name is 127.0.0.1. Start the servers first. */
export function resolveMailHostsToLoopback() {
  const spies = [
    vi
      .spyOn(dns.Resolver.prototype, 'resolve4')
      .mockImplementation(((_, done) => done(null, ['127.0.0.1'])) as never),
    vi.spyOn(dns.Resolver.prototype, 'resolve6').mockImplementation(((_, done) => done(null, [])) as never),
    vi
      .spyOn(dns, 'lookup')
      .mockImplementation(((_, { all }, done) =>
        all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4)) as never),
  ];
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
}
