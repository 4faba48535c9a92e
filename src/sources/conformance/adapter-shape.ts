import { z } from 'zod';

const method = z.custom((value) => typeof value === 'function', 'must be a function');

function isObjectSchema(schema: unknown): boolean {
  try {
    return z.toJSONSchema(schema as z.ZodType, { io: 'input', unrepresentable: 'any' }).type === 'object';
  } catch {
    return false;
  }
}

const adapterShape = z.object({
  name: z.string().regex(/^[a-z][\w-]{0,39}$/i, 'must be a letter and up to 39 letters, digits or hyphens'),
  description: z.string().trim().min(1, 'must not be empty'),
  defaultUrl: z.url({ protocol: /^https?$/ }).optional(),
  configSchema: z.custom(isObjectSchema, 'must be an object schema, such as z.strictObject({})'),
  source: z.object({ read: method }),
  parser: z.object({ parse: method }),
  search: z.object({ configFor: method }).optional(),
});

export function faultsOf(schema: z.ZodType, value: unknown): string[] {
  const issues = schema.safeParse(value).error?.issues ?? [];
  return issues.map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message}.`);
}

/** What keeps a value from being an adapter. */
export function findShapeFaults(value: unknown): string[] {
  return faultsOf(adapterShape, value);
}
