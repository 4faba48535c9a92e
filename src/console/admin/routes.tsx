import {
  BookA,
  FolderTree,
  KeyRound,
  ListChecks,
  Network,
  Rss,
  Scale,
  ScrollText,
  Send,
  Users,
  Webhook,
} from 'lucide-react';
import type { Area } from '../shell/area.js';

export const adminArea: Area = {
  title: 'Administration',
  role: 'ADMIN',
  screens: [
    { path: '/admin/start', load: async () => (await import('./sources/start.js')).StartScreen },
    {
      path: '/admin/sources',
      link: { label: 'Sources', icon: Rss },
      load: async () => (await import('./sources/sources.js')).SourcesScreen,
    },
    {
      path: '/admin/sources/new',
      load: async () => (await import('./sources/source-form.js')).AddSourceScreen,
    },
    { path: '/admin/sources/:id', load: async () => (await import('./sources/source.js')).SourceScreen },
    {
      path: '/admin/sources/:id/edit',
      load: async () => (await import('./sources/source-form.js')).EditSourceScreen,
    },
    {
      path: '/admin/proxies',
      link: { label: 'Proxies', icon: Network },
      load: async () => (await import('./proxies.js')).ProxiesScreen,
    },
    {
      path: '/admin/categories',
      role: 'MODERATOR',
      link: { label: 'Categories', icon: FolderTree },
      load: async () => (await import('./categories.js')).CategoriesScreen,
    },
    {
      path: '/admin/gazetteer',
      role: 'MODERATOR',
      link: { label: 'Gazetteer', icon: BookA },
      load: async () => (await import('./gazetteer.js')).GazetteerScreen,
    },
    {
      path: '/admin/users',
      link: { label: 'Users', icon: Users },
      load: async () => (await import('./users.js')).UsersScreen,
    },
    {
      path: '/admin/keys',
      link: { label: 'API keys', icon: KeyRound },
      load: async () => (await import('./api-keys.js')).ApiKeysScreen,
    },
    {
      path: '/admin/webhooks',
      link: { label: 'Webhooks', icon: Webhook },
      load: async () => (await import('./webhooks.js')).WebhooksScreen,
    },
    {
      path: '/admin/deliveries',
      link: { label: 'Deliveries', icon: Send },
      load: async () => (await import('./deliveries.js')).DeliveriesScreen,
    },
    {
      path: '/admin/jobs',
      link: { label: 'Jobs', icon: ListChecks },
      load: async () => (await import('./jobs.js')).JobsScreen,
    },
    {
      path: '/admin/audit',
      link: { label: 'Audit log', icon: ScrollText },
      load: async () => (await import('./audit-log.js')).AuditLogScreen,
    },
    {
      path: '/admin/weights',
      link: { label: 'Rating weights', icon: Scale },
      load: async () => (await import('./rating-weights.js')).RatingWeightsScreen,
    },
  ],
};
