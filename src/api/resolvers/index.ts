import type { Resolvers } from '../types.generated.js';
import { accountResolvers } from './accounts.js';
import { articleResolvers } from './articles.js';
import { baseResolvers } from './base.js';

export const resolvers: Resolvers[] = [baseResolvers, accountResolvers, articleResolvers];
