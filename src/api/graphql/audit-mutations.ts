import {
  getNullableType,
  isInputObjectType,
  isListType,
  type GraphQLInputType,
  type GraphQLSchema,
} from 'graphql';
import { audited } from '../../operations/index.js';
import { isId } from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import type { ApiContext } from '../context.js';

/** These store nothing, but for views, which are anonymous by design. */
const UNLOGGED = new Set(['recordView', 'testProxy', 'previewSource']);
/** Any other text may be a secret or somebody's personal data, so only its presence is logged. */
const LOGGED_TEXTS = new Set(['title', 'slug', 'adapter', 'schedule', 'currency']);
const WITHHELD = '(withheld)';
const MAX_TEXT_LENGTH = 200;
const MAX_LIST_LENGTH = 50;

type Values = Record<string, unknown>;

/** Puts every mutation in the audit log, so that a new one cannot be forgotten. */
export function auditMutations(schema: GraphQLSchema): void {
  for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
    const { name: action, resolve } = field;
    if (!resolve || UNLOGGED.has(action)) continue;
    field.resolve = (root, args: Values, ctx: ApiContext, info) => {
      const subjectId = idIn(args);
      return audited(
        ctx,
        { channel: 'API', action, subjectId, details: describeValues(field.args, args) },
        async (): Promise<unknown> => await resolve(root, args, ctx, info),
        (result) => ({
          subjectId: subjectId ?? idIn(result) ?? asId(args.articleId),
          // Whoever signs in is a visitor until they have.
          userId: ctx.actor.role === null ? idIn((result as Values | null)?.user) : undefined,
        }),
      );
    };
  }
}

function asId(value: unknown): string | null {
  return typeof value === 'string' && isId(value) ? value : null;
}

function idIn(value: unknown): string | null {
  return asId((value as Values | null | undefined)?.id);
}

function describeValues(inputs: readonly { name: string; type: GraphQLInputType }[], values: Values): Values {
  const given = inputs.filter(({ name }) => values[name] !== undefined);
  return Object.fromEntries(given.map(({ name, type }) => [name, describe(name, type, values[name])]));
}

function describe(name: string, declared: GraphQLInputType, value: unknown): unknown {
  if (value === null) return null;
  const type = getNullableType(declared);
  if (isListType(type)) {
    return (value as unknown[]).slice(0, MAX_LIST_LENGTH).map((item) => describe(name, type.ofType, item));
  }
  if (isInputObjectType(type)) return describeValues(Object.values(type.getFields()), value as Values);
  if (type.name === 'ID') return asId(value) ?? WITHHELD;
  if (type.name === 'String' && LOGGED_TEXTS.has(name)) {
    return toSingleLine((value as string).slice(0, MAX_TEXT_LENGTH));
  }
  return type.name === 'String' || type.name === 'JSON' ? WITHHELD : value;
}
