import { BookOpen, CircleHelp, Mail, MessageCircleQuestion, Newspaper, Sparkles, Target } from 'lucide-react';
import type { Area } from '../shell/area.js';

export const readerArea: Area = {
  title: 'Read',
  screens: [
    {
      path: '/',
      link: { label: 'Catalogue', icon: Newspaper },
      load: async () => (await import('./catalogue.js')).CatalogueScreen,
    },
    // The last is the address in mail, feeds and the sitemap.
    ...['/read/:id', '/read/slug/:slug', '/articles/:id'].map((path) => ({
      path,
      load: async () => (await import('./article.js')).ArticleScreen,
    })),
    {
      path: '/ask',
      link: { label: 'Ask', icon: MessageCircleQuestion },
      load: async () => (await import('./ask.js')).AskScreen,
    },
    {
      path: '/for-you',
      role: 'READER',
      link: { label: 'For you', icon: Sparkles },
      load: async () => (await import('./recommendations.js')).RecommendationsScreen,
    },
    {
      path: '/topics',
      role: 'READER',
      link: { label: 'Topics', icon: Target },
      load: async () => (await import('./topics.js')).TopicsScreen,
    },
    { path: '/topics/:id', role: 'READER', load: async () => (await import('./topic.js')).TopicScreen },
    {
      path: '/subscriptions',
      role: 'READER',
      link: { label: 'Subscriptions', icon: Mail },
      load: async () => (await import('./subscriptions.js')).SubscriptionsScreen,
    },
    {
      path: '/issues',
      link: { label: 'Periodicals', icon: BookOpen },
      load: async () => (await import('./issues.js')).IssuesScreen,
    },
    {
      path: '/about',
      link: { label: 'About and help', icon: CircleHelp },
      load: async () => (await import('./about.js')).AboutScreen,
    },
    { path: '/orders', role: 'READER', load: async () => (await import('./orders.js')).OrdersScreen },
    { path: '/account', role: 'READER', load: async () => (await import('./account.js')).AccountScreen },
    { path: '/register', load: async () => (await import('./request-link.js')).RegisterScreen },
    { path: '/forgot-password', load: async () => (await import('./request-link.js')).ForgotPasswordScreen },
    { path: '/verify-email', load: async () => (await import('./mailed-link.js')).VerifyEmailScreen },
    { path: '/reset-password', load: async () => (await import('./mailed-link.js')).ResetPasswordScreen },
  ],
};
