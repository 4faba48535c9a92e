import { eraseAuditedTexts } from '../operations/index.js';
import type { AccountServices } from '../accounts/index.js';
import { eraseComments } from '../audience/comments/index.js';
import { disableWebhooksOf } from '../audience/delivery/index.js';
import { eraseOrders } from '../audience/orders/index.js';
import { eraseVotes } from '../audience/votes/index.js';
import { eraseAssignments } from '../newsroom/assignments/index.js';
import { eraseAuthorship } from '../newsroom/editorial/index.js';

/** These run when a person deletes their account. A stage needs one only for what its foreign keys cannot do. */
export const erasers: AccountServices['erasers'] = [
  disableWebhooksOf,
  eraseAuditedTexts,
  eraseAssignments,
  eraseAuthorship,
  eraseComments,
  eraseOrders,
  eraseVotes,
];
