// Which folder under src/ may import which. docs/architecture.md explains the layers.

const SOURCE_INTERFACES = 'sources/index.ts';
const FILE_FORMATS = 'sources/files/index.ts';
const BASE = ['text/', SOURCE_INTERFACES, FILE_FORMATS, 'platform/', 'accounts/', 'articles/'];

// In the order that data flows. A stage sees the base and the index of each stage before it.
const STAGES = [
  'intake/',
  'pipeline/',
  'discovery/search/',
  'discovery/topics/',
  'discovery/archive/',
  'newsroom/digests/',
  'newsroom/periodicals/',
  'newsroom/notices/',
  'newsroom/assignments/',
  'newsroom/editorial/',
  'import-export/',
  'audience/comments/',
  'audience/orders/',
  'audience/delivery/',
  'audience/votes/',
  'audience/statistics/',
  'audience/ratings/',
  'audience/recommendations/',
  'audience/suggested-digests/',
  'moderation/',
  'operations/',
];
const indexes = (stages) => stages.map((stage) => `${stage}index.ts`);

const MAY_IMPORT = {
  'text/': [],
  'sources/': ['text/'],
  'platform/': ['text/', SOURCE_INTERFACES],
  'accounts/': ['text/', 'platform/'],
  'articles/': ['text/', SOURCE_INTERFACES, 'platform/', 'accounts/'],
  ...Object.fromEntries(
    STAGES.map((stage, position) => [stage, [...BASE, ...indexes(STAGES.slice(0, position))]]),
  ),
  'api/': [...BASE, ...indexes(STAGES)],
  'app/': [...BASE, ...indexes(STAGES), 'sources/', 'api/'],
  'cli/': [...BASE, ...indexes(STAGES), 'app/'],
  'index.ts': ['sources/'],
  'console/': [],
};

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
      name: `imports-of-${folder}`,
      severity: 'error',
      from: { path: `^src/${folder}` },
      to: { path: '^src/', pathNot: [folder, ...allowed].map((path) => `^src/${path}`) },
    })),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    includeOnly: '^src/',
  },
};
