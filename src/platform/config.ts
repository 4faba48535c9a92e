import { mapValues } from 'es-toolkit/object';
import { z, type ZodType } from 'zod';
import { checkInput } from './input.js';
import { RATE_LIMITS, type RateLimit } from './rate-limit-settings.js';
import { Refusal } from './refusal.js';
import * as kinds from './setting-types.js';

/** An environment variable's name, and what it may hold. */
type Variable<Value = unknown> = readonly [name: string, kind: ZodType<Value>];
type Variables = Record<string, Variable>;
type ValuesOf<Table extends Variables> = { -readonly [Key in keyof Table]: z.output<Table[Key][1]> };

const optionalText = z.string().optional();
const withoutLastSlash = (url: string): string => url.replace(/\/$/, '');

const SETTINGS = {
  databaseUrl: ['DATABASE_URL', kinds.databaseUrl.optional()],
  host: ['HOST', kinds.hostName.default('127.0.0.1')],
  port: ['PORT', kinds.wholeNumber(0, 65_535).default(4000)],
  /** Where clients reach the server. */
  publicUrl: ['GLEANER_PUBLIC_URL', kinds.baseUrl.transform(withoutLastSlash).optional()],
  /** An article's page on the publication's site. */
  articleUrl: [
    'GLEANER_ARTICLE_URL',
    kinds.webUrl.regex(/\{(id|slug)\}/, 'must hold {id} or {slug}').optional(),
  ],
  /** The readers' site. */
  frontendUrl: ['GLEANER_FRONTEND_URL', kinds.webUrl.transform(withoutLastSlash).optional()],
  smtpUrl: ['SMTP_URL', kinds.smtpUrl.optional()],
  mailFrom: ['GLEANER_MAIL_FROM', kinds.sender.optional()],
  /** Absolute. */
  dataDir: ['GLEANER_DATA_DIR', kinds.absolutePath.prefault('./data')],
  adminEmail: ['GLEANER_ADMIN_EMAIL', z.string().default('admin@localhost')],
  adminPassword: ['GLEANER_ADMIN_PASSWORD', optionalText],
  allowHosts: ['GLEANER_ALLOW_HOSTS', kinds.listOf().default([])],
  /** Packages and files that add adapters. */
  plugins: ['GLEANER_PLUGINS', kinds.listOf().default([])],
  corsOrigins: ['GLEANER_CORS_ORIGINS', kinds.listOf(kinds.corsOrigin).default(['*'])],
  /** Reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed. */
  trustedProxies: ['GLEANER_TRUST_PROXY', kinds.proxyRanges.default(['loopback'])],
  /** 0 turns the response cache off. */
  cacheMegabytes: ['GLEANER_CACHE_MB', kinds.amount(65_536).default(64)],
  /** How long a shared cache may serve a visitor's GET without asking again. */
  cdnSeconds: ['GLEANER_CDN_SECONDS', kinds.wholeNumber(0, 3600).default(0)],
  secretKey: ['GLEANER_SECRET_KEY', z.string().min(32, 'must have at least 32 characters').optional()],
  sessionHours: ['GLEANER_SESSION_HOURS', kinds.positiveAmount(8760).default(168)],
  registration: ['GLEANER_REGISTRATION', z.enum(['open', 'closed']).default('open')],
  /** The longest that a visitor's query may take. */
  requestSeconds: ['GLEANER_REQUEST_SECONDS', kinds.positiveAmount(3600).default(10)],
  /** The longest that one run of one source may take. */
  runSeconds: ['GLEANER_RUN_SECONDS', kinds.positiveAmount(86_400).default(600)],
  /** How long a stopping process lets its work go on. Half of what Docker allows leaves time to cut off the rest. */
  stopSeconds: ['GLEANER_STOP_SECONDS', kinds.positiveAmount(3600).default(5)],
  invoiceInstructions: ['GLEANER_INVOICE_INSTRUCTIONS', optionalText],
  logLevel: ['GLEANER_LOG_LEVEL', z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info')],
} as const;

const TLS = {
  certificateFile: ['GLEANER_TLS_CERT', optionalText],
  keyFile: ['GLEANER_TLS_KEY', optionalText],
} as const;

const STRIPE = {
  secretKey: ['STRIPE_SECRET_KEY', optionalText],
  webhookSecret: ['STRIPE_WEBHOOK_SECRET', optionalText],
  apiUrl: ['STRIPE_API_URL', kinds.baseUrl.default('https://api.stripe.com')],
} as const;

const METRICS = {
  host: ['GLEANER_METRICS_HOST', kinds.hostName.default('127.0.0.1')],
  port: ['GLEANER_METRICS_PORT', kinds.wholeNumber(0, 65_535).optional()],
} as const;

const LIMITS = mapValues(RATE_LIMITS, ({ times }, name): Variable<number> => [
  name,
  kinds.wholeNumber(1, 1e9).default(times),
]);

const environmentSchema = z.object(
  Object.fromEntries(
    [SETTINGS, TLS, STRIPE, METRICS, LIMITS].flatMap((table) => Object.values<Variable>(table)),
  ),
);

export interface TlsFiles {
  certificateFile: string;
  keyFile: string;
}

export interface Config extends ValuesOf<typeof SETTINGS> {
  /** HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
  proxyVariables: { http?: string; https?: string; except?: string };
  tls?: TlsFiles;
  /** How many attempts each limit allows. */
  rateLimits: Record<RateLimit, number>;
  stripe?: { secretKey: string; webhookSecret: string; apiUrl: string };
  /** Where health and metrics are served with no sign-in. */
  metricsAddress?: { host: string; port: number };
}

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  // Compose files and shells often set a variable to nothing to mean "unset".
  const given = Object.entries(environment).filter(([, value]) => value !== '');
  const values = checkInput(environmentSchema, Object.fromEntries(given));
  function read<Table extends Variables>(table: Table): ValuesOf<Table> {
    return mapValues(table, ([name]) => values[name]) as ValuesOf<Table>;
  }

  const { host, port } = read(METRICS);
  return {
    ...read(SETTINGS),
    proxyVariables: {
      http: environment.http_proxy || environment.HTTP_PROXY,
      https: environment.https_proxy || environment.HTTPS_PROXY,
      except: environment.no_proxy || environment.NO_PROXY,
    },
    tls: checkTls(read(TLS)),
    rateLimits: read(LIMITS),
    stripe: checkStripe(read(STRIPE)),
    metricsAddress: port === undefined ? undefined : { host, port },
  };
}

/** Variables that look like Gleaner's and are not, as after a slip in typing. */
export function unknownVariables(environment: NodeJS.ProcessEnv): string[] {
  return Object.keys(environment).filter(
    (name) => name.startsWith('GLEANER_') && !(name in environmentSchema.shape),
  );
}

function checkTls({ certificateFile, keyFile }: ValuesOf<typeof TLS>): TlsFiles | undefined {
  if (certificateFile && keyFile) return { certificateFile, keyFile };
  if (!certificateFile && !keyFile) return undefined;
  throw new Refusal('BAD_USER_INPUT', 'GLEANER_TLS_CERT and GLEANER_TLS_KEY: set both, or neither');
}

function checkStripe({ secretKey, webhookSecret, apiUrl }: ValuesOf<typeof STRIPE>): Config['stripe'] {
  if (!secretKey) return undefined;
  if (webhookSecret) return { secretKey, webhookSecret, apiUrl };
  throw new Refusal(
    'BAD_USER_INPUT',
    'STRIPE_WEBHOOK_SECRET: without it, cards would be charged and nothing delivered',
  );
}
