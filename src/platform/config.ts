import { resolve } from 'node:path';
import { z } from 'zod';
import { checkInput } from './input.js';
import { rateLimitVariables, readRateLimits, type RateLimit } from './rate-limit-settings.js';
import { Refusal } from './refusal.js';
import {
  amount,
  baseUrl,
  corsOrigin,
  hostName,
  listOf,
  positiveAmount,
  proxyRanges,
  webUrl,
  wholeNumber,
} from './setting-types.js';

const environmentSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  HOST: hostName.default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(4000),
  GLEANER_PUBLIC_URL: baseUrl.optional(),
  GLEANER_ARTICLE_URL: webUrl.regex(/\{(id|slug)\}/, 'must hold {id} or {slug}').optional(),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must look like smtp://user:password@host:587' }).optional(),
  GLEANER_MAIL_FROM: z
    .string()
    .regex(/^.*[^\s<@]@[^\s>@].*$/, 'must hold an e-mail address, on one line')
    .optional(),
  GLEANER_DATA_DIR: z.string().default('./data'),
  GLEANER_ADMIN_EMAIL: z.string().default('admin@localhost'),
  GLEANER_ADMIN_PASSWORD: z.string().optional(),
  GLEANER_ALLOW_HOSTS: listOf().default([]),
  GLEANER_PLUGINS: listOf().default([]),
  GLEANER_CORS_ORIGINS: listOf(corsOrigin).default(['*']),
  GLEANER_TRUST_PROXY: proxyRanges.default(['loopback']),
  GLEANER_TLS_CERT: z.string().optional(),
  GLEANER_TLS_KEY: z.string().optional(),
  GLEANER_CACHE_MB: amount(65_536).default(64),
  GLEANER_CDN_SECONDS: wholeNumber(0, 3600).default(0),
  GLEANER_SECRET_KEY: z.string().min(32, 'must have at least 32 characters').optional(),
  GLEANER_SESSION_HOURS: positiveAmount(8760).default(168),
  GLEANER_FRONTEND_URL: webUrl.optional(),
  GLEANER_REGISTRATION: z.enum(['open', 'closed']).default('open'),
  ...rateLimitVariables,
  GLEANER_REQUEST_SECONDS: positiveAmount(3600).default(10),
  GLEANER_RUN_SECONDS: positiveAmount(86_400).default(600),
  // Half of what Docker allows before it kills, which leaves time to cut off the rest cleanly.
  GLEANER_STOP_SECONDS: positiveAmount(3600).default(5),
  GLEANER_INVOICE_INSTRUCTIONS: z.string().optional(),
  STRIPE_SECRET_KEY: z.string().optional(),
  STRIPE_WEBHOOK_SECRET: z.string().optional(),
  STRIPE_API_URL: baseUrl.default('https://api.stripe.com'),
  GLEANER_METRICS_HOST: hostName.default('127.0.0.1'),
  GLEANER_METRICS_PORT: wholeNumber(0, 65_535).optional(),
  GLEANER_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

export interface TlsFiles {
  certificateFile: string;
  keyFile: string;
}

export interface Config {
  databaseUrl?: string;
  host: string;
  port: number;
  /** Where clients reach the server, with no last slash. */
  publicUrl?: string;
  /** An article's page on the publication's site, with `{id}` or `{slug}` in it. */
  articleUrl?: string;
  smtpUrl?: string;
  mailFrom?: string;
  /** Absolute. */
  dataDir: string;
  adminEmail: string;
  adminPassword?: string;
  allowHosts: string[];
  /** Packages and files that add adapters. */
  plugins: string[];
  /** HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
  proxyVariables: { http?: string; https?: string; except?: string };
  corsOrigins: string[];
  /** Reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed. */
  trustedProxies: string[];
  tls?: TlsFiles;
  /** 0 turns the response cache off. */
  cacheMegabytes: number;
  /** How long a shared cache may serve a visitor's GET without asking again. */
  cdnSeconds: number;
  secretKey?: string;
  sessionHours: number;
  /** The readers' site, with no last slash. */
  frontendUrl?: string;
  registration: 'open' | 'closed';
  /** How many attempts each limit allows. */
  rateLimits: Record<RateLimit, number>;
  /** The longest that a visitor's query may take. */
  requestSeconds: number;
  /** The longest that one run of one source may take. */
  runSeconds: number;
  /** How long a stopping process lets its requests and jobs go on. */
  stopSeconds: number;
  invoiceInstructions?: string;
  stripe?: { secretKey: string; webhookSecret: string; apiUrl: string };
  /** Where health and metrics are served with no sign-in. */
  metricsAddress?: { host: string; port: number };
  logLevel: string;
}

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  // Compose files and shells often set a variable to nothing to mean "unset".
  const given = Object.entries(environment).filter(([, value]) => value !== '');
  const settings = checkInput(environmentSchema, Object.fromEntries(given));
  const { GLEANER_METRICS_HOST: metricsHost, GLEANER_METRICS_PORT: metricsPort } = settings;
  return {
    databaseUrl: settings.DATABASE_URL,
    host: settings.HOST,
    port: settings.PORT,
    publicUrl: settings.GLEANER_PUBLIC_URL?.replace(/\/$/, ''),
    articleUrl: settings.GLEANER_ARTICLE_URL,
    smtpUrl: settings.SMTP_URL,
    mailFrom: settings.GLEANER_MAIL_FROM,
    dataDir: resolve(settings.GLEANER_DATA_DIR),
    adminEmail: settings.GLEANER_ADMIN_EMAIL,
    adminPassword: settings.GLEANER_ADMIN_PASSWORD,
    allowHosts: settings.GLEANER_ALLOW_HOSTS,
    plugins: settings.GLEANER_PLUGINS,
    proxyVariables: {
      http: environment.http_proxy || environment.HTTP_PROXY,
      https: environment.https_proxy || environment.HTTPS_PROXY,
      except: environment.no_proxy || environment.NO_PROXY,
    },
    corsOrigins: settings.GLEANER_CORS_ORIGINS,
    trustedProxies: settings.GLEANER_TRUST_PROXY,
    tls: readTls(settings.GLEANER_TLS_CERT, settings.GLEANER_TLS_KEY),
    cacheMegabytes: settings.GLEANER_CACHE_MB,
    cdnSeconds: settings.GLEANER_CDN_SECONDS,
    secretKey: settings.GLEANER_SECRET_KEY,
    sessionHours: settings.GLEANER_SESSION_HOURS,
    frontendUrl: settings.GLEANER_FRONTEND_URL?.replace(/\/$/, ''),
    registration: settings.GLEANER_REGISTRATION,
    rateLimits: readRateLimits(settings),
    requestSeconds: settings.GLEANER_REQUEST_SECONDS,
    runSeconds: settings.GLEANER_RUN_SECONDS,
    stopSeconds: settings.GLEANER_STOP_SECONDS,
    invoiceInstructions: settings.GLEANER_INVOICE_INSTRUCTIONS,
    stripe: readStripe(settings),
    metricsAddress: metricsPort === undefined ? undefined : { host: metricsHost, port: metricsPort },
    logLevel: settings.GLEANER_LOG_LEVEL,
  };
}

/** Variables that look like Gleaner's and are not, as after a slip in typing. */
export function unknownVariables(environment: NodeJS.ProcessEnv): string[] {
  return Object.keys(environment).filter(
    (name) => name.startsWith('GLEANER_') && !(name in environmentSchema.shape),
  );
}

function readTls(certificateFile: string | undefined, keyFile: string | undefined): TlsFiles | undefined {
  if (certificateFile && keyFile) return { certificateFile, keyFile };
  if (!certificateFile && !keyFile) return undefined;
  throw new Refusal('BAD_USER_INPUT', 'GLEANER_TLS_CERT and GLEANER_TLS_KEY: set both, or neither');
}

function readStripe(settings: z.infer<typeof environmentSchema>): Config['stripe'] {
  const {
    STRIPE_SECRET_KEY: secretKey,
    STRIPE_WEBHOOK_SECRET: webhookSecret,
    STRIPE_API_URL: apiUrl,
  } = settings;
  if (!secretKey) return undefined;
  if (!webhookSecret) {
    throw new Refusal(
      'BAD_USER_INPUT',
      'STRIPE_WEBHOOK_SECRET: without it, cards would be charged and nothing delivered',
    );
  }
  return { secretKey, webhookSecret, apiUrl };
}
