import type { Area } from '../shell/area.js';

export const moderatorArea: Area = {
  title: 'Newsroom',
  role: 'MODERATOR',
  screens: [],
};
