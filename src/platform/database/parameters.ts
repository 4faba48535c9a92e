import { isId } from '../input.js';

/** Collects the values of a statement that is put together from parts. */
export class Parameters {
  readonly values: unknown[] = [];

  /** Returns the value's placeholder. */
  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  /** No row has the id 0, so a malformed id matches nothing, as an unknown one does. */
  addId(id: string): string {
    return `${this.add(isId(id) ? id : 0)}::bigint`;
  }
}
