import { X509Certificate } from 'node:crypto';
import { accessSync, constants, mkdirSync, statfsSync } from 'node:fs';
import { hasAdmin } from '../accounts/index.js';
import { countStalledSources } from '../intake/index.js';
import { checkMailServer, DAY_MS, messageOf, onlyRow, type Context } from '../platform/index.js';
import { readKeyPair } from '../platform/key-pair.js';
import { readBacklog } from '../pipeline/index.js';
import { readClockLeads } from '../platform/queue/recovery.js';
import { keyPathIn, missingKeyMessage } from '../platform/secret-keys.js';
import { checkCredentials, currentKeys, EXPOSED_KEY_WARNING, OTHER_KEY_WARNING } from './credentials.js';
import { readWorkload } from './workload.js';

export interface Finding {
  subject: string;
  verdict: 'ok' | 'warning' | 'fault';
  message: string;
}

type Outcome = Omit<Finding, 'subject'>;

const LOW_DISK_MB = 500;
const LONG_DELAY_SECONDS = 600;
const MAX_CLOCK_DRIFT_SECONDS = 5;
const FEW_CERTIFICATE_DAYS = 7;

const ok = (message: string): Outcome => ({ verdict: 'ok', message });
const warning = (message: string): Outcome => ({ verdict: 'warning', message });
const fault = (message: string): Outcome => ({ verdict: 'fault', message });

const CHECKS: Record<string, (ctx: Context) => Outcome | Promise<Outcome>> = {
  async database({ db, config }) {
    const { version, encoding, size } = await onlyRow<{ version: string; encoding: string; size: string }>(
      db,
      `select current_setting('server_version') as version, current_setting('server_encoding') as encoding,
         pg_size_pretty(pg_database_size(current_database())) as size`,
    );
    if (parseInt(version) < 15) return fault(`PostgreSQL ${version} is too old. Use 15 or later.`);
    if (encoding !== 'UTF8') return fault(`Its encoding is ${encoding}. Create the database as UTF8.`);
    return ok(`${config.databaseUrl ? 'PostgreSQL' : 'Embedded PostgreSQL'} ${version}, ${size}, migrated.`);
  },

  async clock({ db }) {
    const { own, workers } = await readClockLeads(db);
    const lead = [own, ...workers].find((seconds) => Math.abs(seconds) > MAX_CLOCK_DRIFT_SECONDS);
    if (lead === undefined) return ok("It agrees with the database's.");
    const whose = lead === own ? "This machine's" : "A worker's";
    const drift = `${Math.round(Math.abs(lead))} seconds ${lead > 0 ? 'ahead of' : 'behind'}`;
    return warning(`${whose} clock is ${drift} the database's. Set the one that is wrong.`);
  },

  async tables({ db }) {
    const { upQueries } = await db.dataSource.driver.createSchemaBuilder().log();
    if (!upQueries[0]) return ok('They are as the program expects.');
    return warning(`They differ from what the program expects, first by: ${upQueries[0].query}`);
  },

  'data folder'({ config: { dataDir, databaseUrl, smtpUrl, secretKey } }) {
    if (databaseUrl && smtpUrl && secretKey) return ok('It is not used.');
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
    const { bavail, bsize } = statfsSync(dataDir);
    const freeMb = Math.floor((bavail * bsize) / 2 ** 20);
    return (freeMb < LOW_DISK_MB ? warning : ok)(`${dataDir} has ${freeMb} MB free.`);
  },

  async admin({ db }) {
    if (await hasAdmin(db)) return ok('There is one.');
    return warning('There is none yet. "gleaner serve" makes the first.');
  },

  async credentials(ctx) {
    const { count, fault: lost } = await checkCredentials(ctx);
    return lost ? fault(lost) : ok(`${count} stored, and all can be decrypted.`);
  },

  async 'secret key'(ctx) {
    const { isMissing, isExposed, hasOthers, folder } = await currentKeys(ctx);
    if (isMissing) return fault(missingKeyMessage(ctx.config));
    if (isExposed) return warning(EXPOSED_KEY_WARNING);
    if (hasOthers) return warning(OTHER_KEY_WARNING);
    return ok(`It is ${ctx.config.secretKey ? 'GLEANER_SECRET_KEY' : keyPathIn(folder)}.`);
  },

  async jobs({ db }) {
    const { workers, dueJobs, failingJobs, delaySeconds } = await readWorkload(db);
    const state = `${dueJobs} due, ${failingJobs} failing`;
    if (workers === 0) {
      return warning(`${state}, and no worker runs. Start "gleaner serve" or "gleaner worker".`);
    }
    if (delaySeconds > LONG_DELAY_SECONDS) {
      return warning(`${state}; the oldest has waited ${Math.round(delaySeconds / 60)} minutes.`);
    }
    return (failingJobs > 0 ? warning : ok)(`${state}, workers running: ${workers}.`);
  },

  async pipeline({ db }) {
    const { waiting, failing, lastError } = await readBacklog(db);
    if (failing === 0) return ok(`Articles waiting: ${waiting}.`);
    return warning(
      `Articles waiting: ${waiting}, of which ${failing} failed and will be tried again (${lastError}).`,
    );
  },

  async sources(ctx) {
    const { overdue, putOff } = await countStalledSources(ctx);
    const causes = [
      overdue > 0 && `${overdue} overdue`,
      putOff > 0 && `${putOff} put off by a clock that was or is fast`,
    ].filter(Boolean);
    if (causes.length > 0) {
      return warning(
        `Not being gathered: ${causes.join(', ')}. ` +
          'They resume once "gleaner serve" or "gleaner worker" runs with the right time.',
      );
    }
    const { failingSources } = await readWorkload(ctx.db);
    return failingSources > 0
      ? warning(`${failingSources} failed on their last run.`)
      : ok('None is failing.');
  },

  async mail({ config: { smtpUrl } }) {
    if (!smtpUrl) return warning('SMTP_URL is not set, so mail is only written to the data folder.');
    return checkMailServer(smtpUrl).then(
      () => ok('The server in SMTP_URL answers.'),
      (error: unknown) => fault(`The server in SMTP_URL cannot be used: ${messageOf(error)}`),
    );
  },

  certificate({ config: { tls }, now }) {
    if (!tls) return ok('None is set, so Gleaner serves plain HTTP.');
    const end = new Date(new X509Certificate(readKeyPair(tls).cert).validTo);
    const daysLeft = (end.getTime() - now().getTime()) / DAY_MS;
    if (daysLeft < 0) return fault(`It expired at ${end.toISOString()}.`);
    return (daysLeft < FEW_CERTIFICATE_DAYS ? warning : ok)(`It is valid until ${end.toISOString()}.`);
  },

  'public address'({ config: { publicUrl, host } }) {
    if (publicUrl) return ok(publicUrl);
    if (['127.0.0.1', 'localhost', '::1'].includes(host)) return ok('Only this machine is served.');
    return warning('GLEANER_PUBLIC_URL is not set, so links in mail may lead nowhere.');
  },
};

/** Looks for what would keep this installation from working. A check that fails does not stop the others. */
export async function examine(ctx: Context): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [subject, check] of Object.entries(CHECKS)) {
    try {
      findings.push({ subject, ...(await check(ctx)) });
    } catch (error) {
      findings.push({ subject, ...fault(messageOf(error)) });
    }
  }
  return findings;
}
