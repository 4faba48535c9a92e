import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import type { ValidationRule } from 'graphql';

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
export const MAX_TOKENS = 4000;
/** Longer requests are not remembered: V8 hashes such strings by their length alone. */
export const MAX_KEY_LENGTH = 16_000;
export const MAX_JSON_NESTING = 100;
const MAX_DEPTH = 12;

export const depthRule: ValidationRule = maxDepthRule({
  n: MAX_DEPTH,
  flattenFragments: true,
  propagateOnRejection: false,
  onReject: [(validation, error) => validation?.reportError(error)],
});

export function isNestedDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isNestedDeeperThan(levels - 1, inner));
}
