export interface Options {
  /** Patterns for the operations and the stores that `breadth` times. */
  only: string;
  stores: string;
  /** A folder in which embedded stores outlive the run. */
  keep?: string;
  /** How often the sides alternate. */
  rounds: number;
  /** The length of one side's turn, where the work has no natural end. */
  seconds: number;
  /** How many requests are under way at once. */
  clients: number;
  /** The share of the usual amount of data. */
  scale: number;
  /** In each generated article. */
  words: number;
  /** How many articles are there before analysis is timed. */
  store: number;
  /** In each feed of a scheduled cycle. */
  items: number;
}

/** What `npm run bench -- NAME` runs. It prints its own results. */
export type Part = (options: Options) => Promise<void>;

/** One turn of one side: returns how many things it did per CPU-second. */
export type Turn = () => Promise<number>;

/** Each side's rate in each round. */
export interface Comparison {
  name: string;
  gleaner: number[];
  peer: number[];
}

/** `work` returns how many things it did. */
export async function perCpuSecond(cpuSeconds: () => number, work: () => Promise<number>): Promise<number> {
  const before = cpuSeconds();
  const count = await work();
  return count / (cpuSeconds() - before);
}

/** The sides take turns, and swap who goes first, so that a drift in the machine's speed favours neither. */
export async function compare(
  name: string,
  rounds: number,
  turns: { gleaner: Turn; peer: Turn },
): Promise<Comparison> {
  console.error(`${name}…`);
  const comparison: Comparison = { name, gleaner: [], peer: [] };
  const order: (keyof typeof turns)[] = ['gleaner', 'peer'];
  for (let round = 0; round < rounds; round++, order.reverse()) {
    for (const side of order) comparison[side].push(await turns[side]());
  }
  return comparison;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

function ratiosOf({ gleaner, peer }: Comparison): number[] {
  return gleaner.map((rate, round) => rate / (peer[round] ?? NaN));
}

export function printComparisons(title: string, peerName: string, comparisons: Comparison[]): void {
  const rows = comparisons.map((comparison) => {
    const ratios = ratiosOf(comparison);
    const row = {
      Gleaner: Math.round(median(comparison.gleaner)),
      [peerName]: Math.round(median(comparison.peer)),
      ratio: Number(median(ratios).toFixed(2)),
      spread: `${Math.min(...ratios).toFixed(2)}–${Math.max(...ratios).toFixed(2)}`,
    };
    return [comparison.name, row];
  });
  console.log(`\n${title} (per CPU-second, median of the rounds)`);
  console.table(Object.fromEntries(rows));
}

export function geometricMeanRatio(comparisons: Comparison[]): number {
  const product = comparisons.reduce((total, comparison) => total * median(ratiosOf(comparison)), 1);
  return product ** (1 / comparisons.length);
}
