import { memoize } from 'es-toolkit/function';
import { omit, pick } from 'es-toolkit/object';
import { z } from 'zod';
import { checkInput, Refusal, type Context } from '../../platform/index.js';
import type { Adapter, SourceMemory } from '../../sources/index.js';
import { toAccess, type Access, type AccessInput } from './access.js';
import { isAddress, isPlainAddress, loginOf, MASK } from './masking.js';
import type { Source } from './source.entity.js';
import { unmaskAddress, unmaskValue } from './unmasking.js';

/** The parts of a source that may hold a secret, in the clear. */
export interface Settings {
  url: string;
  addedUrl: string;
  /** As it was given; the adapter's schema adds its defaults at each run. */
  config: Record<string, unknown>;
  memory: SourceMemory;
  access?: Access;
  /** An address that has been encrypted stays so, whatever it looks like. */
  isAddressSealed?: boolean;
}

export type SettingsColumns = Pick<Source, 'url' | 'addedUrl' | 'config' | 'memory' | 'sealed'>;

const MAX_URL_LENGTH = 8000;
const MAX_CONFIG_LENGTH = 100_000;

export const jsonSchemaOf = memoize((adapter: Adapter): z.core.JSONSchema.BaseSchema =>
  z.toJSONSchema(adapter.configSchema, { io: 'input', unrepresentable: 'any' }),
);

/** A setting with a `writeOnly` part anywhere inside it is secret as a whole. */
const secretNamesOf = memoize((adapter: Adapter): string[] =>
  Object.entries(jsonSchemaOf(adapter).properties ?? {})
    .filter(([, schema]) => JSON.stringify(schema).includes('"writeOnly":true'))
    .map(([name]) => name),
);

export function withoutSecrets(adapter: Adapter, config: Settings['config']): object {
  return omit(config, secretNamesOf(adapter));
}

export function checkAddress(adapter: Adapter, given: string | null | undefined): string {
  const text = given?.trim() || adapter.defaultUrl;
  if (!text) throw new Refusal('BAD_USER_INPUT', `url: the ${adapter.name} adapter needs an address.`);
  // People type "example.org/feed", and browsers hand over "feed://example.org".
  const bare = text.replace(/^feed:(\/\/)?/i, '');
  const url = URL.parse(/^[a-z][a-z\d+-]*:(?!\d)/i.test(bare) ? bare : `https://${bare}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.href.length > MAX_URL_LENGTH) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `url: must be an http or https address of up to ${MAX_URL_LENGTH} characters.`,
    );
  }
  url.hash = '';
  return url.href;
}

export interface GivenSettings {
  url?: string | null;
  config?: unknown;
  /** Null removes it. */
  access?: AccessInput | null;
}

/** Lays what a client gave over the stored settings, if there are any. A mask stands for what is stored in its place. */
export function checkGivenSettings(adapter: Adapter, given: GivenSettings, stored?: Settings): Settings {
  const url =
    stored && !given.url ? stored.url : unmaskAddress('url', checkAddress(adapter, given.url), stored?.url);
  return {
    memory: {},
    ...stored,
    url,
    addedUrl: url === stored?.url ? stored.addedUrl : url,
    config: checkConfig(adapter, unmaskValue('config', given.config, stored?.config ?? {}), stored?.config),
    access: given.access === undefined ? stored?.access : toAccess(given.access, stored?.access),
  };
}

/** Lays the given settings over the kept ones; null removes a setting. */
export function checkConfig(adapter: Adapter, given: unknown, kept: object = {}): Settings['config'] {
  const input = checkInput(z.object({ config: z.record(z.string(), z.unknown()) }), { config: given ?? {} });
  const config = Object.fromEntries(
    Object.entries({ ...kept, ...input.config }).filter(([, value]) => value != null),
  );
  checkInput(z.object({ config: adapter.configSchema }), { config });
  const json = JSON.stringify(config);
  if (json.length > MAX_CONFIG_LENGTH) {
    throw new Refusal('BAD_USER_INPUT', `config: must be at most ${MAX_CONFIG_LENGTH} characters of JSON.`);
  }
  // Literals in a query arrive without a prototype, and would not compare equal to stored ones.
  return JSON.parse(json) as Settings['config'];
}

function textsIn(value: unknown): string[] {
  return typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(textsIn)
    : [String(value)];
}

/** The further addresses that settings name, such as a crawler's start pages. */
export function addressesIn(config: Settings['config']): string[] {
  return textsIn(config).filter(isAddress);
}

/** What not even an admin is shown. */
export function credentialsOf(adapter: Adapter, { url, addedUrl, config, access }: Settings): string[] {
  return [
    ...loginOf(url),
    ...loginOf(addedUrl),
    ...textsIn([pick(config, secretNamesOf(adapter)), access ?? {}]),
  ];
}

export function unsealedColumnsOf({ url, addedUrl, config, memory }: Settings): SettingsColumns {
  return { url, addedUrl, config, memory: JSON.stringify(memory), sealed: null };
}

/** The memory is sealed with the rest, since adapters remember addresses. */
export function sealSettings(ctx: Context, adapter: Adapter, settings: Settings): SettingsColumns {
  const { url, addedUrl, config } = settings;
  // A plain address stays in the clear, or a lost key would stop every ordinary feed.
  const sealsAddress = settings.isAddressSealed || ![url, addedUrl].every(isPlainAddress);
  if (!sealsAddress && credentialsOf(adapter, settings).length === 0) return unsealedColumnsOf(settings);
  return {
    url: sealsAddress ? sealedFormOf(url) : url,
    addedUrl: sealsAddress ? sealedFormOf(addedUrl) : addedUrl,
    config: withoutSecrets(adapter, config),
    memory: '{}',
    sealed: ctx.vault.encrypt(JSON.stringify(settings)),
  };
}

/** What the columns hold of an address that is sealed. */
export function sealedFormOf(address: string): string {
  return `${new URL(address).origin}/${MASK}`;
}

export function openSettings(
  ctx: Context,
  { url, addedUrl, config, memory, sealed }: SettingsColumns,
): Settings {
  if (sealed === null) {
    return { url, addedUrl, config: { ...config }, memory: JSON.parse(memory) as SourceMemory };
  }
  return { ...(JSON.parse(ctx.vault.decrypt(sealed)) as Settings), isAddressSealed: url.includes(MASK) };
}

/** Null when they were sealed with a key that has been lost. */
export function tryOpenSettings(ctx: Context, source: SettingsColumns): Settings | null {
  try {
    return openSettings(ctx, source);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
