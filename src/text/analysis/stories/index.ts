export * from './cluster.js';
export { cosine, HALF_LIFE_DAYS } from './likeness.js';
export { OPENING_WORDS, profileOfReport, type Profile } from './profile.js';
export { heaviest } from '../../math/weights.js';
export { storyTermsOf, type StoryTerms, type TermWeights } from './story-terms.js';
