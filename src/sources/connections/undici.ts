import type * as Undici from 'undici';
import { loadLater } from '../../text/load-later.js';

/** Most commands fetch nothing. */
export const undici = loadLater<typeof Undici>('undici');
