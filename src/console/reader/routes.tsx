import { Newspaper } from 'lucide-react';
import type { Area } from '../shell/area.js';

export const readerArea: Area = {
  title: 'Read',
  screens: [
    {
      path: '/',
      link: { label: 'Catalogue', icon: Newspaper },
      load: async () => (await import('./catalogue.js')).CatalogueScreen,
    },
    { path: '/read/:id', load: async () => (await import('./article.js')).ArticleScreen },
  ],
};
