import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ApiContext } from '../../context.js';
import type { RequestLaneKind } from '../../sharing/lanes.js';

export interface RouteRequest {
  request: IncomingMessage;
  response: ServerResponse;
  /** The groups of the route's `path`. */
  parts: string[];
  query: URLSearchParams;
}

/** A plain HTTP address, for what GraphQL cannot carry. Like a resolver, it only calls use cases. */
export interface Route {
  method: 'GET' | 'POST';
  path: RegExp;
  /** Where it waits its turn, under a deadline. Health checks, static files and staff's streams need none. */
  lane?: RequestLaneKind;
  /** A `Refusal` becomes the matching status. */
  answer(ctx: ApiContext, routed: RouteRequest): Promise<void> | void;
}
