import { adminArea } from '../admin/routes.js';
import { authorArea } from '../author/routes.js';
import { moderatorArea } from '../moderator/routes.js';
import { readerArea } from '../reader/routes.js';
import type { Area } from './area.js';

/** In the order of the navigation, where staff find their work first. */
export const areas: Area[] = [moderatorArea, adminArea, authorArea, readerArea];
