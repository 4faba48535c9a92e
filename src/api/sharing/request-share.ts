import type { ServerResponse } from 'node:http';
import { Refusal, type Actor, type Config } from '../../platform/index.js';
import type { Caller } from './caller.js';
import type { Lane, Lanes, RequestLaneKind } from './lanes.js';
import { isStaff, Share, tookTooLong } from './share.js';

/** Changes, downloads and staff's queries may take this many times as long as a visitor's query. */
const PATIENCE = 6;

export interface Work {
  actor: Actor;
  lane: RequestLaneKind;
  /** A change goes on when its caller hangs up. */
  kind: 'query' | 'download' | 'change';
}

/** One HTTP request, from its arrival to its deadline or the last byte of its answer. */
export class RequestShare extends Share {
  private deadline: NodeJS.Timeout | undefined;
  private work: Work | undefined;
  private leaveLane = (): void => undefined;
  private fail: (reason: unknown) => void = () => undefined;

  constructor(
    lanes: Lanes,
    caller: Caller,
    private readonly config: Config,
    private readonly response: ServerResponse,
  ) {
    super(lanes, caller);
  }

  /** Runs `answer` in the client's turn. Rejects as soon as the request is ended, while its work winds down. */
  serve(answer: () => Promise<void> | void): Promise<void> {
    this.lanes.noteVisit(this.caller.network);
    // It may be an editor's long text on a slow line.
    this.allow((this.caller.hasToken ? PATIENCE : 1) * this.config.requestSeconds);
    const closed = new Promise((resolve) => this.response.once('close', resolve));
    void closed.then(() => this.endIfUnwanted());
    return new Promise((resolve, reject) => {
      this.fail = reject;
      void this.enter(this.laneOf('plain'))
        .then(answer)
        .then(resolve, reject)
        // An answer that its client is slow to take still holds memory.
        .then(() => closed)
        .then(() => {
          clearTimeout(this.deadline);
          this.leaveLane();
        });
    });
  }

  /** Once it is known who asks for what: sets the deadline, and waits in the lane that suits the work. */
  async admit(work: Work): Promise<void> {
    const { actor, lane, kind } = (this.work = work);
    const { requestSeconds, runSeconds } = this.config;
    this.endIfUnwanted();
    if (this.refusal) throw this.refusal;
    // Its next requests are let in before their key is read.
    if (actor.apiKeyId) this.lane?.trust();

    if (kind === 'change' && isStaff(actor)) {
      // Such as a source's run or an import, which must not keep the same person's reads waiting.
      this.allow(runSeconds + PATIENCE * requestSeconds);
      this.leaveLane();
      return;
    }
    if (kind !== 'query' || isStaff(actor)) this.allow(PATIENCE * requestSeconds);
    else if (this.caller.hasToken) this.allow(requestSeconds);
    if (lane !== 'plain' || actor.userId) await this.enter(this.laneOf(lane, actor));
    if (this.isCostly) this.watchStretch();
  }

  override get isCostly(): boolean {
    return this.work?.lane === 'costly';
  }

  override end(reason: Refusal): void {
    super.end(reason);
    this.fail(reason);
  }

  private async enter(lane: Lane): Promise<void> {
    this.leaveLane();
    const endTurn = await this.takeTurn(lane);
    const endPlainRequest = lane.kind === 'plain' ? this.lanes.startPlainRequest(this.caller.network) : null;
    this.lane = lane;
    this.leaveLane = () => {
      endPlainRequest?.();
      this.lane = undefined;
      endTurn();
    };
  }

  private allow(seconds: number): void {
    clearTimeout(this.deadline);
    const expire = (): void => {
      const advice =
        this.work?.kind === 'change' ? 'A part of it may have taken effect.' : 'Ask for less at once.';
      this.end(tookTooLong(seconds, advice));
      this.leaveLane();
    };
    this.deadline = setTimeout(expire, this.arrivedAt + seconds * 1000 - performance.now()).unref();
  }

  private endIfUnwanted(): void {
    const { closed, writableFinished } = this.response;
    if (closed && !writableFinished && this.work && this.work.kind !== 'change') {
      this.end(new Refusal('CONFLICT', 'The caller has hung up.'));
    }
  }
}
