import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { lockOwner, requirePermission } from '../../../accounts/index.js';
import {
  checkInput,
  createOnce,
  Refusal,
  requireRow,
  withoutNulls,
  type Context,
  type Transaction,
} from '../../../platform/index.js';
import { releaseCalls } from './hold-calls.js';
import { EVENT_TYPES, WebhookEntity, type Webhook } from './webhook.entity.js';

const MAX_WEBHOOKS = 100;

const urlSchema = z
  .url({ protocol: /^https?$/, normalize: true, error: 'must be an http or https address' })
  .max(2000)
  .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), 'must not hold a user name or password');
const eventsSchema = z.array(z.enum(EVENT_TYPES)).min(1, 'must name an event').max(100);
const newSchema = z.object({ url: urlSchema, events: eventsSchema, includePrivate: z.boolean().nullish() });
const changesSchema = newSchema.extend({
  url: urlSchema.nullish(),
  events: eventsSchema.nullish(),
  enabled: z.boolean().nullish(),
});

interface WebhookWithSecret {
  webhook: Webhook;
  secret: string;
}

const newSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

export async function createWebhook(ctx: Context, input: unknown): Promise<WebhookWithSecret> {
  requirePermission(ctx.actor, 'manage webhooks');
  const settings = withoutNulls(checkInput(newSchema, input));
  if ((await ctx.db.manager.count(WebhookEntity)) >= MAX_WEBHOOKS) {
    throw new Refusal('CONFLICT', `There may be up to ${MAX_WEBHOOKS} webhooks.`);
  }
  const state = 'made.url, made.events, made.include_private, made.secret, made.disabled_reason';
  const id = await createOnce(ctx, { table: 'webhooks', request: input, state }, async (tx) => {
    const made = {
      secret: ctx.vault.encrypt(newSecret()),
      ownerId: await lockOwner(tx, ctx.actor),
      createdAt: ctx.now(),
    };
    return tx.manager.save(WebhookEntity, { includePrivate: false, ...settings, ...made });
  });
  const webhook = await requireRow(ctx.db, WebhookEntity, id);
  return { webhook, secret: ctx.vault.decrypt(webhook.secret) };
}

export async function updateWebhook(ctx: Context, id: string, input: unknown): Promise<Webhook> {
  requirePermission(ctx.actor, 'manage webhooks');
  const { enabled, ...changes } = withoutNulls(checkInput(changesSchema, input));
  return ctx.transaction(async (tx) => {
    const callerId = await lockOwner(tx, ctx.actor);
    const webhook = await requireRow(tx, WebhookEntity, id, { lock: true });
    const hasMoved = changes.url !== undefined && changes.url !== webhook.url;
    if (hasMoved || (enabled && webhook.disabledReason)) webhook.ownerId = callerId;
    // The pause was asked for by another receiver.
    if (hasMoved) {
      await releaseCalls(ctx, tx, webhook);
      webhook.heldUntil = null;
    }
    if (enabled !== undefined) webhook.disabledReason = enabled ? null : 'Disabled by an admin.';
    return tx.manager.save(WebhookEntity, { ...webhook, ...changes });
  });
}

export async function rotateWebhookSecret(ctx: Context, id: string): Promise<WebhookWithSecret> {
  requirePermission(ctx.actor, 'manage webhooks');
  const webhook = await requireRow(ctx.db, WebhookEntity, id);
  const secret = newSecret();
  await ctx.db.manager.update(WebhookEntity, id, { secret: ctx.vault.encrypt(secret) });
  return { webhook, secret };
}

export async function deleteWebhook(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage webhooks');
  await requireRow(ctx.db, WebhookEntity, id);
  await ctx.db.manager.delete(WebhookEntity, id);
}

export function listWebhooks(ctx: Context): Promise<Webhook[]> {
  requirePermission(ctx.actor, 'manage webhooks');
  return ctx.db.manager.find(WebhookEntity, { order: { id: 'ASC' } });
}

/** They would go on telling an address of that person's choice what happens here. */
export async function disableWebhooksOf(tx: Transaction, userId: string): Promise<void> {
  await tx.manager.update(
    WebhookEntity,
    { ownerId: userId },
    { ownerId: null, disabledReason: 'Its owner is no longer an admin. Check the address, then enable it.' },
  );
}
