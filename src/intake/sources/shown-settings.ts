// What the caller may see of a source's settings.
import { cloneDeepWith } from 'es-toolkit/object';
import { can } from '../../accounts/index.js';
import type { Context } from '../../platform/index.js';
import { isAddress, maskAddress, maskLogin } from './masking.js';
import { tryOpenSettings, type SettingsColumns } from './settings.js';

export function shownAddressOf(ctx: Context, source: SettingsColumns): string {
  if (!can(ctx.actor, 'manage sources')) return maskAddress(source.url);
  return maskLogin(tryOpenSettings(ctx, source)?.url ?? source.url);
}

/** A setting may hold more addresses, as a crawler's start pages do. */
export function shownConfigOf(ctx: Context, { config }: SettingsColumns): object {
  const mask = can(ctx.actor, 'manage sources') ? maskLogin : maskAddress;
  return cloneDeepWith(config, (value) => (isAddress(value) ? mask(value) : undefined));
}

/** The names of the headers that the source's `access` sends. */
export function accessHeadersOf(ctx: Context, source: SettingsColumns): string[] {
  return Object.keys(tryOpenSettings(ctx, source)?.access ?? {});
}
