import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Role } from '../api/session.js';

export interface Screen {
  /** A React Router path, such as `/admin/sources/:id`. */
  path: string;
  /** A dynamic import, so that the screen's code loads when it is first opened. */
  load(): Promise<ComponentType>;
  /** Lists the screen in the navigation. */
  link?: { label: string; icon: LucideIcon };
  /** The lowest role that may open it, where that is not the area's. */
  role?: Role;
}

/** A group of screens, and a section of the navigation. */
export interface Area {
  title: string;
  /** The lowest role that may open its screens; none admits visitors. */
  role?: Role;
  screens: Screen[];
}
