import { articlePageRoute } from './article-page.js';
import { consoleRoutes } from './console.js';
import { deliveryRoutes } from './delivery.js';
import { exportRoute, importRoute } from './exchange.js';
import { graphiqlRoute } from './graphiql.js';
import { mediaRoute } from './media.js';
import { monitoringRoutes } from './monitoring.js';
import { periodicalRoute } from './periodicals.js';
import type { Route } from './route.js';
import { imageUploadRoute, previewRoute } from './writing.js';
import { stripeRoute } from './stripe.js';

export const routes: Route[] = [
  ...monitoringRoutes,
  articlePageRoute,
  ...deliveryRoutes,
  importRoute,
  exportRoute,
  graphiqlRoute,
  mediaRoute,
  imageUploadRoute,
  previewRoute,
  periodicalRoute,
  stripeRoute,
  // Last, because it takes the addresses that are left.
  ...consoleRoutes,
];
