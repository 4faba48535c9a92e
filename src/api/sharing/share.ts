import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { can } from '../../accounts/index.js';
import type { Supervisor } from '../../platform/database/supervision.js';
import { Refusal, type Actor } from '../../platform/index.js';
import type { Caller } from './caller.js';
import type { Lane, LaneKind, Lanes } from './lanes.js';

const LONGEST_WAIT_FOR_REST_MS = 5000;
/** An ordinary search is over by then, and has given way to nobody. */
const BRIEF_MS = 20;

/** A request's or a socket's share of the server: its place in a lane, and the means to end its work. */
export abstract class Share implements Supervisor {
  protected readonly arrivedAt = performance.now();
  protected lane: Lane | undefined;
  private statementCount = 0;
  private controller: AbortController | undefined;
  private stretch: { lane: Lane; start: number } | undefined;

  constructor(
    protected readonly lanes: Lanes,
    readonly caller: Caller,
  ) {}

  /** Only then is all of its work timed. A plain read is slow only on a busy machine, which is not its doing. */
  abstract get isCostly(): boolean;

  get signal(): AbortSignal {
    return this.ensureController().signal;
  }

  /** Why the work was ended, if it was. */
  get refusal(): Refusal | undefined {
    return this.controller?.signal.reason as Refusal | undefined;
  }

  /** Cancels the statements under way, and refuses all later ones. */
  end(reason: Refusal): void {
    this.ensureController().abort(reason);
  }

  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const isFirst = this.statementCount++ === 0;
    // Most of a site's reads are one statement, and the lane has limited their number already.
    if (!this.lane || (isFirst && this.lane.isTrusted)) return work();
    if (!this.isCostly) return this.lane.runStatement(work);
    const isLong = performance.now() - this.arrivedAt > BRIEF_MS;
    return this.lane
      .runStatement(work, isLong ? () => this.giveWay() : undefined)
      .finally(() => this.watchStretch());
  }

  noteStatementBlocking(milliseconds: number): void {
    if (this.isCostly && this.lane) this.lanes.noteBlocking(this.lane, this.caller.network, milliseconds);
  }

  /** Counts the time from now until the process is free for other requests. Call it from a promise's callback. */
  watchStretch(): void {
    if (!this.lane || this.lane.isTrusted || this.stretch?.lane === this.lane) return;
    this.endStretch();
    this.stretch = { lane: this.lane, start: performance.now() };
    process.nextTick(() => this.endStretch());
  }

  /** Lets other clients' plain requests go first. */
  async giveWay(): Promise<void> {
    if (!this.lane?.isTrusted) await this.lanes.giveWay(this.caller.network);
  }

  /** Without an actor, the lane of the caller's network. A signed-in person has their own wherever they are. */
  protected laneOf(kind: LaneKind, actor?: Actor): Lane {
    const { network, isLocal, hasToken } = this.caller;
    // Until their token is read, staff must not wait or rest with the visitors at their address.
    const client = actor?.userId ? `user ${actor.userId}` : `${network} ${actor?.apiKeyId ?? hasToken}`;
    const lane = this.lanes.of(client, kind);
    if (isLocal || (actor && (actor.apiKeyId || isStaff(actor)))) lane.trust();
    return lane;
  }

  /** Returns, with the function that ends the turn, once the client's earlier work leaves room and it has rested. */
  protected async takeTurn(lane: Lane): Promise<() => void> {
    if (lane.isFull) {
      throw new Refusal('RATE_LIMITED', 'Too many of your requests are waiting. Send fewer at once.');
    }
    const leave = await lane.enter();
    const restMs = this.refusal ? 0 : lane.restMs();
    const isTooLong = restMs > LONGEST_WAIT_FOR_REST_MS;
    if (restMs > 0 && !isTooLong) await sleep(restMs, null, { ref: false });
    if (!isTooLong && !this.refusal) return leave;
    leave();
    throw this.refusal ?? mustRest(restMs);
  }

  private endStretch(): void {
    if (!this.stretch) return;
    const { lane, start } = this.stretch;
    this.stretch = undefined;
    this.lanes.noteBlocking(lane, this.caller.network, performance.now() - start);
  }

  // Made late: an answer from the cache never needs it.
  private ensureController(): AbortController {
    if (!this.controller) setMaxListeners(0, (this.controller = new AbortController()).signal);
    return this.controller;
  }
}

export function isStaff(actor: Actor): boolean {
  return can(actor, 'write articles');
}

export function tookTooLong(seconds: number, advice: string): Refusal {
  return new Refusal('RATE_LIMITED', `This was stopped at its time limit of ${seconds} seconds. ${advice}`);
}

function mustRest(milliseconds: number): Refusal {
  return new Refusal(
    'RATE_LIMITED',
    `Your last requests held up other people's. Try again in ${Math.ceil(milliseconds / 1000)} seconds.`,
  );
}
