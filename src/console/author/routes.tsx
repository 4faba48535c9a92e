import type { Area } from '../shell/area.js';

export const authorArea: Area = {
  title: 'Write',
  role: 'AUTHOR',
  screens: [],
};
