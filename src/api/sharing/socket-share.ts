import { setTimeout as sleep } from 'node:timers/promises';
import type { Actor } from '../../platform/index.js';
import type { Caller } from './caller.js';
import type { Lanes } from './lanes.js';
import { Share, tookTooLong } from './share.js';

/** One WebSocket. It lasts for hours, so the deadline is each statement's. */
export class SocketShare extends Share {
  constructor(
    lanes: Lanes,
    caller: Caller,
    private readonly statementSeconds: number,
  ) {
    super(lanes, caller);
    this.lane = this.laneOf('live');
  }

  override get isCostly(): boolean {
    return true;
  }

  signIn(actor: Actor): void {
    this.lane = this.laneOf('live', actor);
  }

  /** For reading a message from the client. */
  async inRequestTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const leave = await this.takeTurn(this.lane ?? this.laneOf('live'));
    return work().finally(leave);
  }

  override async inTurn<Result>(statement: () => Promise<Result>): Promise<Result> {
    const restMs = this.lane?.restMs() ?? 0;
    if (restMs > 0) await sleep(restMs, null, { ref: false });
    return super.inTurn(() => this.withinDeadline(statement));
  }

  private withinDeadline<Result>(statement: () => Promise<Result>): Promise<Result> {
    const expire = (): void => this.end(tookTooLong(this.statementSeconds, 'Subscribe to less.'));
    const deadline = setTimeout(expire, this.statementSeconds * 1000);
    return statement().finally(() => clearTimeout(deadline));
  }
}
