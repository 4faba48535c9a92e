import { median } from '../harness/compare.js';

export type Kind = 'query' | 'mutation' | 'screen' | 'command';

/** Milliseconds of CPU for each operation on one store. */
export class Timings {
  private readonly samples = new Map<string, number[]>();

  constructor(
    private readonly cpuSeconds: () => number,
    private readonly only: RegExp,
  ) {}

  wants(kind: Kind, name: string): boolean {
    return this.only.test(`${kind} ${name}`);
  }

  record(kind: Kind, name: string, seconds: number): void {
    const key = `${kind} ${name}`;
    this.samples.set(key, [...(this.samples.get(key) ?? []), seconds * 1000]);
  }

  async time<Result>(kind: Kind, name: string, work: () => Promise<Result>): Promise<Result> {
    const before = this.cpuSeconds();
    const result = await work().catch((cause: unknown) => {
      throw new Error(`The ${kind} ${name} failed.`, { cause });
    });
    this.record(kind, name, this.cpuSeconds() - before);
    return result;
  }

  /** The median of each, without the first run where there are more: that one fills caches. */
  medians(): Map<string, number> {
    return new Map(
      [...this.samples].map(([key, runs]) => [
        key,
        Math.round(median(runs.length > 1 ? runs.slice(1) : runs)),
      ]),
    );
  }
}

const SLOWEST = 10;

/** A column for each store. */
export function printTimings(byStore: Map<string, Map<string, number>>): void {
  const columns = [...byStore];
  const worst = (key: string): number => Math.max(...columns.map(([, medians]) => medians.get(key) ?? 0));
  const keys = [...new Set(columns.flatMap(([, medians]) => [...medians.keys()]))];
  keys.sort((one, other) => worst(other) - worst(one));

  function print(title: string, shown: string[]): void {
    const rowOf = (key: string): object =>
      Object.fromEntries(columns.map(([store, medians]) => [store, medians.get(key)]));
    console.log(`\n${title} (milliseconds of CPU)`);
    console.table(Object.fromEntries(shown.map((key) => [key, rowOf(key)])));
  }
  print('Everything', keys);
  print('The slowest requests', keys.filter((key) => !key.startsWith('command')).slice(0, SLOWEST));
}
