import { Bell, ClipboardList, FileText, Gauge, GraduationCap } from 'lucide-react';
import type { Area } from '../shell/area.js';

export const authorArea: Area = {
  title: 'Write',
  role: 'AUTHOR',
  screens: [
    {
      path: '/write/assignments',
      link: { label: 'My assignments', icon: ClipboardList },
      load: async () => (await import('./assignments.js')).AssignmentsScreen,
    },
    {
      path: '/write/notices',
      link: { label: 'Notices', icon: Bell },
      load: async () => (await import('./notices.js')).NoticesScreen,
    },
    {
      path: '/write/articles',
      link: { label: 'My articles', icon: FileText },
      load: async () => (await import('./articles.js')).ArticlesScreen,
    },
    { path: '/write/articles/:id', load: async () => (await import('./editor/article.js')).ArticleScreen },
    { path: '/write/trash', load: async () => (await import('./articles.js')).TrashScreen },
    {
      path: '/write/search',
      link: { label: 'Scholarly search', icon: GraduationCap },
      load: async () => (await import('./scholarly-search.js')).ScholarlySearchScreen,
    },
    {
      path: '/write/rating',
      link: { label: 'My rating', icon: Gauge },
      load: async () => (await import('./rating.js')).RatingScreen,
    },
  ],
};
