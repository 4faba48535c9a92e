import { expect, test } from 'vitest';
import { OPERATIONS, plainValues } from '../support/operations.js';
import { MARKERS, plantMarkers } from './planted.js';

type Outputs = [where: string, text: string][];

function placesOf(marker: string, outputs: Outputs) {
  return outputs
    .filter(([, text]) => text.toLowerCase().includes(marker.toLowerCase()))
    .map(([where]) => where);
}

function leaksTo(caller: string, outputs: Outputs, secrets: string[]) {
  const hidden = Object.keys(MARKERS).filter((marker) => !MARKERS[marker].includes(caller));
  return [...hidden, ...secrets].flatMap((marker) =>
    placesOf(marker, outputs)
      .slice(0, 4)
      .map((where) => `${caller} sees ${marker} at ${where}`),
  );
}

test("strangers can change nothing of another's, and no refusal, mail, webhook or log line tells what it holds", async () => {
  const { app, callers, secrets, log, mailbox, calls, sourceRequests } = await plantMarkers();
  const faults = [];
  // Whatever has the id 1 belongs to the writer, the buyer or the desk.
  const byId = OPERATIONS.filter(
    ({ kind, args }) => kind === 'mutation' && args.some(({ type }) => `${type}` === 'ID!'),
  );
  for (const caller of ['nobody', 'reader key', 'reader', 'author key', 'author']) {
    for (const { name, args, text } of byId) {
      const { errors } = await callers[caller].send(text, plainValues(args));
      const code = errors?.[0].extensions.code;
      if (!['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'].includes(code)) {
        faults.push(`${name} gives ${caller} ${code}`);
      }
      faults.push(...leaksTo(caller, [[name, JSON.stringify(errors ?? '')]], secrets));
    }
  }

  const mailOf = (address: string): Outputs =>
    mailbox.sentTo(address).map((mail) => ['mail', `${mail.subject} ${mail.text} ${mail.html}`]);
  const webhook: Outputs = calls.map((call) => ['a webhook', call]);
  faults.push(
    ...leaksTo('reader', mailOf(callers.reader.email), secrets),
    ...leaksTo('nobody', webhook, secrets),
  );
  expect(placesOf('Freeman', mailOf(callers.reader.email))).not.toEqual([]);
  expect(placesOf('Paidovich', mailOf('buyermailbox@example.org'))).not.toEqual([]);
  expect(placesOf('Freeman', webhook)).not.toEqual([]);
  expect(sourceRequests[0]).toMatch(
    /(?=.*addresssecret)(?=.*headersecret)(?=.*cookiesecret)(?=.*loginsecret)/,
  );

  // A database's error holds the row that it refused, and a mail server's holds the address.
  await app.ctx.db.query('alter table articles add check (false) not valid');
  const failed = await callers.writer.send(
    'mutation { createArticle(input: { title: "Draftomir", html: "x" }) { id } }',
  );
  mailbox.refuseWith(550);
  await app.visitor.ask('mutation { requestPasswordReset(email: "buyermailbox@example.org") }');
  await app.drainJobs();
  expect(log.join()).toMatch(/A request failed.*A delivery failed/s);
  faults.push(
    ...leaksTo(
      'nobody',
      [
        ['the log', log.join()],
        ['an internal error', JSON.stringify(failed)],
      ],
      secrets,
    ),
  );
  expect(faults).toEqual([]);
}, 120_000);
