import { makeExecutableSchema } from '@graphql-tools/schema';
import { isObjectType, type GraphQLSchema } from 'graphql';
import type { Page } from '../../platform/index.js';
import { countBodies } from './answer-size.js';
import { auditMutations } from './audit-mutations.js';
import * as resolvers from '../resolvers/index.js';
import { readSdl } from './sdl.js';
import { trackSeenVersions } from './track-seen-versions.js';

export function createSchema(): GraphQLSchema {
  const schema = makeExecutableSchema({ typeDefs: readSdl(), resolvers: Object.values(resolvers) });
  // Every connection is backed by a `Page`.
  for (const type of Object.values(schema.getTypeMap())) {
    const totalCount = isObjectType(type) && type.name.endsWith('Connection') && type.getFields().totalCount;
    if (totalCount) totalCount.resolve = (page: Page<unknown>) => page.count();
  }
  auditMutations(schema);
  trackSeenVersions(schema);
  countBodies(schema);
  return schema;
}
