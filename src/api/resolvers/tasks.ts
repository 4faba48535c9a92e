import { findTask, listTasks } from '../../operations/index.js';
import type { Resolvers } from '../types.generated.js';
import { loadUser } from './accounts.js';

export const taskResolvers: Resolvers = {
  Query: {
    task: (_, { id }, ctx) => findTask(ctx, id),
    tasks: (_, request, ctx) => listTasks(ctx, request),
  },
  Task: {
    startedBy: (task, _, ctx) => loadUser(ctx, task.startedById),
  },
};
