import { articlePageRoute } from './article-page.js';
import { consoleRoutes } from './console.js';
import { deliveryRoutes } from './delivery.js';
import { exportRoute, importRoute } from './import-export.js';
import { graphiqlRoute } from './graphiql.js';
import { mediaRoute } from './media.js';
import { monitoringRoutes } from './monitoring.js';
import { periodicalRoute } from './periodicals.js';
import type { Route } from './route.js';
import { imageUploadRoute, previewRoute } from './writing.js';
import { stripeRoute } from './stripe.js';

function inLane(lane: Route['lane'], routes: Route[]): Route[] {
  return routes.map((route) => ({ ...route, lane }));
}

export const routes: Route[] = [
  ...monitoringRoutes,
  importRoute,
  exportRoute,
  graphiqlRoute,
  ...inLane('plain', [articlePageRoute, previewRoute, imageUploadRoute, stripeRoute]),
  ...inLane('costly', [...deliveryRoutes, periodicalRoute]),
  ...inLane('files', [mediaRoute]),
  // Last, because it takes the addresses that are left.
  ...consoleRoutes,
];
