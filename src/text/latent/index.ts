export { affinitiesOf, sharedAffinity } from './affinities.js';
export { buildSpace } from './build-space.js';
export { foldIn, nearestClusters, placeTexts, type LatentSpace } from './space.js';
export { cosine } from './vectors.js';
