import { Raw } from 'typeorm';
import { requirePermission } from '../../accounts/index.js';
import {
  daysAgo,
  DeliveryEntity,
  HAS_FAILED,
  pageOfRows,
  Refusal,
  requireRow,
  restartDeliveries,
  type Context,
  type Delivery,
  type DeliveryKind,
  type DeliveryStatus,
  type Page,
  type PageRequest,
} from '../../platform/index.js';

const KEPT_DAYS = 30;

type LogRequest = PageRequest & { kind?: DeliveryKind | null; status?: DeliveryStatus | null };

export function listDeliveries(ctx: Context, { kind, status, ...page }: LogRequest): Promise<Page<Delivery>> {
  requirePermission(ctx.actor, 'manage deliveries');
  const standing = status && { status: status === 'FAILED' ? Raw(() => HAS_FAILED) : status };
  return pageOfRows(ctx.db, DeliveryEntity, { ...(kind && { kind }), ...standing }, page);
}

/** Sends it now, as a new round of tries. */
export async function replayDelivery(ctx: Context, id: string): Promise<Delivery> {
  requirePermission(ctx.actor, 'manage deliveries');
  return ctx.transaction(async (tx) => {
    const delivery = await requireRow(tx, DeliveryEntity, id, { lock: true });
    if (delivery.isSending) throw new Refusal('CONFLICT', 'This delivery is being tried at this moment.');
    if (delivery.isConfidential && delivery.status !== 'PENDING') {
      throw new Refusal(
        'CONFLICT',
        'This mail held a secret and has been erased. Its recipient can ask for another.',
      );
    }
    if (delivery.status === 'SENT' && delivery.kind === 'SUBSCRIPTION') {
      throw new Refusal('CONFLICT', 'This mail was sent, and a subscription never sends an article twice.');
    }
    await restartDeliveries(ctx, tx, (parameters) => `id = ${parameters.addId(id)}`);
    return requireRow(tx, DeliveryEntity, id);
  });
}

/** For when a cause that many share is mended. Returns how many will be tried. */
export function replayFailedDeliveries(ctx: Context, kind?: DeliveryKind | null): Promise<number> {
  requirePermission(ctx.actor, 'manage deliveries');
  return ctx.transaction((tx) =>
    restartDeliveries(ctx, tx, (parameters) =>
      kind ? `${HAS_FAILED} and kind = ${parameters.add(kind)}` : HAS_FAILED,
    ),
  );
}

/** A digest's unsent mail stays as long as the digest, since it is the record of who lacks it. */
export async function forgetOldDeliveries(ctx: Context): Promise<void> {
  await ctx.db.query(
    `delete from deliveries d where status <> 'PENDING' and created_at < $1
       and (status = 'SENT' or not exists (select from digest_mailings where delivery_id = d.id))`,
    [daysAgo(ctx, KEPT_DAYS)],
  );
}
