// What the source form holds, and how that becomes the API's input.
import { changedFields } from '../../shared/changed-fields.js';
import type { Config } from './config-fields.js';
import type { AddSourceVariables, SourceSettings, UpdateSourceVariables } from './sources.generated.js';

type Rule = NonNullable<SourceSettings['rules']>['include'][number];
type NewSource = AddSourceVariables['input'];

export interface SourceValues {
  adapter: string;
  url: string;
  name: string;
  config: Config;
  public: boolean;
  keepImages: boolean;
  schedule: string;
  proxyId: string;
  include: string[];
  exclude: string[];
  conceptIds: string[];
  username: string;
  password: string;
  cookies: string;
  /** One `Name: value` on each line. */
  headers: string;
  removesAccess: boolean;
  quietAfterDays: number | '';
  maxAgeDays: number | '';
  maxArticles: number | '';
}

export function withScheme(address: string): string {
  const trimmed = address.trim();
  return /^[a-z]+:\/\//i.test(trimmed) ? trimmed : `https://${trimmed}`;
}

/** A rule for one part of an item is written `url:/sport/`. */
function writeRule({ field, phrase }: Rule): string {
  return field === 'TITLE_OR_TEXT' ? phrase : `${field.toLowerCase()}:${phrase}`;
}

function readRule(written: string): Rule {
  const [, field = 'TITLE_OR_TEXT', phrase = written] =
    /^(title|text|byline|tag|url):\s*(.+)/.exec(written) ?? [];
  return { field: field.toUpperCase() as Rule['field'], phrase };
}

const HEADER = /^([^\s:]+)\s*:\s*(.+)$/;

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

export function faultInHeaders(written: string): string | null {
  return linesOf(written).every((line) => HEADER.test(line)) ? null : 'Write each line as Name: value.';
}

function readHeaders(written: string): Record<string, string> | undefined {
  const lines = linesOf(written);
  if (lines.length === 0) return undefined;
  return Object.fromEntries(
    lines.map((line) => {
      const [, name = line, value = ''] = HEADER.exec(line) ?? [];
      return [name, value];
    }),
  );
}

export function valuesOf(source?: SourceSettings): SourceValues {
  return {
    adapter: source?.adapter ?? 'rss',
    url: source?.url ?? '',
    name: source?.name ?? '',
    config: (source?.config ?? {}) as Config,
    public: source?.public ?? false,
    keepImages: source?.keepImages ?? false,
    schedule: source?.schedule ?? '',
    proxyId: source?.proxy?.id ?? '',
    include: source?.rules?.include.map(writeRule) ?? [],
    exclude: source?.rules?.exclude.map(writeRule) ?? [],
    conceptIds: source?.rules?.conceptIds ?? [],
    username: '',
    password: '',
    cookies: '',
    headers: '',
    removesAccess: false,
    quietAfterDays: source?.quietAfterDays ?? '',
    maxAgeDays: source?.retention?.maxAgeDays ?? '',
    maxArticles: source?.retention?.maxArticles ?? '',
  };
}

/** The settings that decide what is read, and so what a preview shows. */
export function readingInput(values: SourceValues): NewSource {
  const { adapter, url, config, proxyId, include, exclude, conceptIds } = values;
  const login = Object.entries({
    username: values.username,
    password: values.password,
    cookies: values.cookies,
    headers: readHeaders(values.headers),
  }).filter(([, value]) => value);
  return {
    adapter,
    config,
    url: url.trim() ? withScheme(url) : undefined,
    proxyId: proxyId || null,
    access: login.length > 0 ? Object.fromEntries(login) : undefined,
    rules: {
      include: include.map(readRule),
      exclude: exclude.map(readRule),
      conceptIds,
    },
  };
}

export function newSourceInput(values: SourceValues): NewSource {
  const { maxAgeDays, maxArticles } = values;
  return {
    ...readingInput(values),
    name: values.name.trim() || undefined,
    schedule: values.schedule.trim() || undefined,
    quietAfterDays: values.quietAfterDays || undefined,
    public: values.public,
    keepImages: values.keepImages,
    retention:
      maxAgeDays || maxArticles ? { maxAgeDays: maxAgeDays || null, maxArticles: maxArticles || null } : null,
  };
}

/** Only what was changed, since the form never held the source's secrets. */
export function changesInput(values: SourceValues, source: SourceSettings): UpdateSourceVariables['input'] {
  const before = valuesOf(source);
  const changes = changedFields(newSourceInput(before), newSourceInput(values));
  const removed = Object.keys(before.config).filter((key) => !(key in values.config));
  if (changes.config) {
    changes.config = {
      ...changedFields(before.config, values.config),
      ...Object.fromEntries(removed.map((key) => [key, null])),
    };
  }
  return values.removesAccess ? { access: null, ...changes } : changes;
}
