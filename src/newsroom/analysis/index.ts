export * from './category.entity.js';
