export * from './article.entity.js';
export * from './columns.js';
export * from './copies.js';
export * from './events.js';
export * from './read-articles.js';
export * from './visibility.js';
export * from './media/addresses.js';
export type { ArticleImage, Image } from './media/image.js';
export * from './media/store.js';
