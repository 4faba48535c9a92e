import { requirePermission } from '../../accounts/index.js';
import {
  deliveriesDue,
  DeliveryEntity,
  pageOfRows,
  Refusal,
  requireRow,
  type Context,
  type Delivery,
  type DeliveryKind,
  type DeliveryStatus,
  type Page,
  type PageRequest,
} from '../../platform/index.js';

interface LogRequest extends PageRequest {
  kind?: DeliveryKind | null;
  status?: DeliveryStatus | null;
}

export function listDeliveries(ctx: Context, { kind, status, ...page }: LogRequest): Promise<Page<Delivery>> {
  requirePermission(ctx.actor, 'manage deliveries');
  return pageOfRows(ctx.db, DeliveryEntity, { ...(kind && { kind }), ...(status && { status }) }, page);
}

/** Sends it now, as a new round of tries. It keeps its message id, by which a receiver can tell a repeat. */
export async function replayDelivery(ctx: Context, id: string): Promise<Delivery> {
  requirePermission(ctx.actor, 'manage deliveries');
  return ctx.transaction(async (tx) => {
    const delivery = await requireRow(tx, DeliveryEntity, id, { lock: true });
    if (delivery.status === 'PENDING') throw new Refusal('CONFLICT', 'This delivery is still being tried.');
    if (delivery.isConfidential) {
      throw new Refusal(
        'CONFLICT',
        'This mail held a secret and has been erased. Its recipient can ask for another.',
      );
    }
    if (delivery.status === 'SENT' && delivery.kind === 'SUBSCRIPTION') {
      throw new Refusal('CONFLICT', 'This mail was sent, and a subscription never sends an article twice.');
    }
    const changes = { status: 'PENDING' as const, tries: 0, nextAttemptAt: ctx.now() };
    await tx.manager.update(DeliveryEntity, id, changes);
    await tx.emit(deliveriesDue(delivery.kind), null);
    return { ...delivery, ...changes };
  });
}
