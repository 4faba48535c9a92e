// Writes the resolvers' types and the console's operations from the SDL in schema/.
import { writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as typescriptResolvers from '@graphql-codegen/typescript-resolvers';
import { parse } from 'graphql';
import { readSdl } from '../src/api/graphql/sdl.js';
import { generateOperations } from './generate-operations.js';

const OUTPUT = 'src/api/types.generated.ts';

/** What stands behind a GraphQL type, where that is not simply an object with the type's own fields. */
const MODELS: Record<string, string> = {
  Money: '../articles/index.js#Money',
  Order: '../audience/orders/index.js#Order',
  User: '../accounts/index.js#User',
  ApiKey: '../accounts/index.js#ApiKey',
  Task: '../platform/index.js#Task',
  Article: '../articles/index.js#ArticleView',
  Comment: '../audience/comments/index.js#Comment',
  Proxy: '../intake/index.js#Proxy',
  Source: '../intake/index.js#SourceLabel',
  SourceRun: '../intake/index.js#SourceRun',
  FrontPage: '../intake/index.js#FrontPage',
  Teaser: '../intake/index.js#KeptTeaser',
  RelatedLink: '../intake/index.js#RelatedLink',
  RemoteResult: '../intake/index.js#RemoteResult',
  ServiceStatus: '../intake/index.js#ServiceStatus',
  WorkOrigin: '../intake/index.js#WorkOrigin',
  RuleVerdict: '../intake/index.js#RuleVerdict',
  Category: '../pipeline/index.js#CategoryNode',
  Story: '../pipeline/index.js#Story',
  Entity: '../pipeline/index.js#Entity',
  EntityMention: '../pipeline/index.js#EntityMention',
  Overlap: '../text/analysis/index.js#Overlap',
  CategoryAssignment: '../pipeline/index.js#CategoryAssignment',
  DictionaryTerm: '../pipeline/index.js#DictionaryTerm',
  Answer: '../discovery/archive/index.js#Answer',
  ArchiveCell: '../discovery/archive/index.js#ArchiveCell',
  MailSubscription: '../audience/delivery/index.js#MailSubscription',
  Webhook: '../audience/delivery/index.js#Webhook',
  Delivery: '../platform/index.js#Delivery',
  Digest: '../newsroom/digests/index.js#Digest',
  DigestEntry: '../newsroom/digests/index.js#StoredEntry',
  DigestPlan: '../newsroom/digests/index.js#DigestPlan',
  Periodical: '../newsroom/periodicals/index.js#Periodical',
  Topic: '../pipeline/index.js#Topic',
  SearchCluster: '../text/clustering/cluster-texts.js#Cluster',
  Credit: '../newsroom/editorial/index.js#Credit',
  Review: '../newsroom/editorial/index.js#Review',
  Revision: '../newsroom/editorial/index.js#Revision',
  Assessment: '../newsroom/editorial/index.js#Assessment',
  PreviewLink: '../newsroom/editorial/index.js#PreviewLink',
  ArticlePreview: '../newsroom/editorial/index.js#Preview',
  TrashedArticle: '../newsroom/editorial/index.js#TrashedArticle',
  Notice: '../newsroom/notices/index.js#Notice',
  QueueItem: '../moderation/index.js#QueueItem',
  Statistics: '../audience/statistics/index.js#Scope',
  Trait: '../audience/statistics/index.js#Trait',
  ModeratorRating: '../audience/ratings/index.js#ModeratorRating',
  Recommendation: '../audience/recommendations/index.js#Recommendation',
  DigestSuggestion: '../audience/suggested-digests/index.js#DigestSuggestion',
  AuditEntry: '../operations/index.js#AuditEntry',
  Assignment: '../newsroom/assignments/index.js#Assignment',
  ProposedAssignment: '../newsroom/assignments/index.js#ProposedAssignment',
  AuthorProfile: '../newsroom/assignments/index.js#AuthorProfile',
};

const sdl = readSdl();
const pages = [...sdl.matchAll(/^type (\w+)Connection /gm)].map(([, node]) => [
  `${node}Connection`,
  `Page<ResolversParentTypes['${node}']>`,
]);

const types = await codegen({
  filename: OUTPUT,
  schema: parse(sdl),
  documents: [],
  plugins: [{ typescript: {} }, { typescriptResolvers: {} }],
  pluginMap: { typescript, typescriptResolvers },
  config: {
    contextType: './context.js#ApiContext',
    mappers: { ...MODELS, ...Object.fromEntries(pages) },
    mapperTypeSuffix: 'Model',
    scalars: { ID: 'string', DateTime: 'Date', JSON: 'unknown' },
    enumsAsTypes: true,
    useTypeImports: true,
    useIndexSignature: true,
  },
});
writeFileSync(OUTPUT, `import type { Page } from '../platform/index.js';\n${types}`);

await generateOperations();
