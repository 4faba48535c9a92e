export interface TextSet {
  /** `text/TASK/NAME.jsonl.gz`, or `NAME.train.jsonl.gz` and `NAME.test.jsonl.gz`. */
  name: string;
  /** What the usual method scores, where that is known. */
  baseline?: number;
  target?: number;
}

/** By the scorer's task. docs/measurements.md names the usual methods. */
export const TEXT_SETS: Record<string, TextSet[]> = {
  categories: [
    { name: 'bbc', baseline: 0.983, target: 0.985 },
    { name: 'agnews', baseline: 0.878, target: 0.89 },
    { name: 'bbc-hindi', baseline: 0.8, target: 0.82 },
    { name: 'sib200-uk', baseline: 0.55, target: 0.6 },
    { name: 'sib200-hi', baseline: 0.61, target: 0.65 },
  ],
  keywords: [
    { name: 'inspec', baseline: 0.287, target: 0.38 },
    { name: 'duc2001', baseline: 0.189, target: 0.27 },
  ],
  duplicates: [
    { name: 'synthetic-reprints', baseline: 0.88, target: 0.97 },
    { name: 'citations-stroke', baseline: 0.9, target: 0.93 },
    { name: 'citations-respiratory', baseline: 0.77, target: 0.85 },
  ],
  stories: [
    { name: 'ecbplus', baseline: 0.876, target: 0.9 },
    { name: 'basil', baseline: 0.919, target: 0.95 },
    { name: 'uci-headlines', baseline: 0.741, target: 0.78 },
  ],
  summaries: [
    { name: 'cnndm', baseline: 0.332, target: 0.355 },
    { name: 'writers', baseline: 0.372, target: 0.39 },
  ],
  tonality: [
    { name: 'phrasebank', baseline: 0.495, target: 0.62 },
    { name: 'nyt-editorials', baseline: 0.531, target: 0.57 },
    { name: 'newsmtsc', baseline: 0.517, target: 0.55 },
    { name: 'iitp-movies-hi', baseline: 0.398, target: 0.47 },
  ],
  entities: [
    { name: 'wikigold', baseline: 0.454, target: 0.65 },
    { name: 'ner-uk', target: 0.5 },
    { name: 'hiner', target: 0.5 },
  ],
};
