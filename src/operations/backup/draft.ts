import { randomBytes } from 'node:crypto';
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { Refusal } from '../../platform/index.js';

/** A private file that is written beside its place, and appears there whole or not at all. */
export class Draft {
  readonly path: string;
  private readonly target: string;

  constructor(target: string) {
    const exists = existsSync(target);
    if (exists && !statSync(target).isFile()) {
      throw new Refusal('BAD_USER_INPUT', `${target} is not a file. Give the name of a file to write.`);
    }
    this.target = exists ? realpathSync(target) : target;
    this.path = `${this.target}.${randomBytes(4).toString('hex')}.partial`;
    writeFileSync(this.path, '', { mode: 0o600, flag: 'wx' });
  }

  publish(): void {
    renameSync(this.path, this.target);
  }

  discard(): void {
    rmSync(this.path, { force: true });
  }
}
