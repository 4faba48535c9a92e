import type { AccountServices } from '../accounts/index.js';
import { eraseComments } from '../audience/comments/index.js';
import { eraseVotes } from '../audience/statistics/index.js';
import { eraseAuthorship } from '../newsroom/editorial/index.js';

/** These run when a person deletes their account. A stage needs one only for what its foreign keys cannot do. */
export const erasers: AccountServices['erasers'] = [eraseAuthorship, eraseComments, eraseVotes];
