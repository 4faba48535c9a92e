/** The reason with which `ctx.stopping` is aborted. */
export class Stopping extends Error {
  override readonly name = 'Stopping';

  constructor() {
    super('Gleaner is stopping.');
  }
}
