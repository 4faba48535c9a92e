import type { Area } from '../shell/area.js';

export const adminArea: Area = {
  title: 'Administration',
  role: 'ADMIN',
  screens: [],
};
