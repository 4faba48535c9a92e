import { BookOpen, ChartColumn, FileCheck, Inbox, Layers, ListChecks, SquareKanban } from 'lucide-react';
import type { Area } from '../shell/area.js';

export const moderatorArea: Area = {
  title: 'Newsroom',
  role: 'MODERATOR',
  screens: [
    {
      path: '/newsroom/inbox',
      link: { label: 'Inbox', icon: Inbox },
      load: async () => (await import('./inbox/inbox.js')).InboxScreen,
    },
    { path: '/newsroom/inbox/:id', load: async () => (await import('./article/article.js')).ArticleScreen },
    {
      path: '/newsroom/queue',
      link: { label: 'Queue', icon: ListChecks },
      load: async () => (await import('./queue/queue.js')).QueueScreen,
    },
    {
      path: '/newsroom/queue/comments',
      load: async () => (await import('./queue/comments.js')).CommentsScreen,
    },
    {
      path: '/newsroom/queue/invoices',
      load: async () => (await import('./queue/invoices.js')).InvoicesScreen,
    },
    {
      path: '/newsroom/queue/categories',
      load: async () => (await import('./queue/doubtful.js')).DoubtfulScreen,
    },
    {
      path: '/newsroom/digests',
      link: { label: 'Digests', icon: Layers },
      load: async () => (await import('./digests/digests.js')).DigestsScreen,
    },
    { path: '/newsroom/digests/:id', load: async () => (await import('./digests/digest.js')).DigestScreen },
    {
      path: '/newsroom/board',
      link: { label: 'Board', icon: SquareKanban },
      load: async () => (await import('./board/board.js')).BoardScreen,
    },
    {
      path: '/newsroom/review',
      link: { label: 'Review', icon: FileCheck },
      load: async () => (await import('./review/review-list.js')).ReviewListScreen,
    },
    { path: '/newsroom/review/:id', load: async () => (await import('./review/review.js')).ReviewScreen },
    {
      path: '/newsroom/issues',
      link: { label: 'Issues', icon: BookOpen },
      load: async () => (await import('./issues/issues.js')).IssuesScreen,
    },
    {
      path: '/newsroom/charts',
      link: { label: 'Charts', icon: ChartColumn },
      load: async () => (await import('./charts/charts.js')).ChartsScreen,
    },
  ],
};
