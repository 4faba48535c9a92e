// Aliases let a short request repeat long texts, which an operation's cost cannot foresee.
import { assertObjectType, defaultFieldResolver, type GraphQLSchema } from 'graphql';
import { Refusal } from '../../platform/index.js';
import type { ApiContext } from '../context.js';

const MAX_ANSWER_CHARACTERS = 32_000_000;
/** Writing out a longer answer keeps others waiting, so it is costly whatever its price was. */
export const LARGE_ANSWER_CHARACTERS = 1_000_000;
/** For the quotes and commas around a value, or a number's digits. */
const CHARACTERS_PER_VALUE = 6;

/** Ends the request or socket if an answer of this length is too long. */
export function limitAnswer(ctx: ApiContext, characters: number): void {
  if (characters <= MAX_ANSWER_CHARACTERS || ctx.share.refusal) return;
  const message = `The answer would be over the limit of ${MAX_ANSWER_CHARACTERS / 1e6} million characters.`;
  ctx.share.end(new Refusal('BAD_USER_INPUT', `${message} Ask for smaller pages or fewer long texts.`));
}

/** About the length of the value as JSON, without making that. */
export function lengthAsJson(value: unknown): number {
  if (typeof value === 'string') return CHARACTERS_PER_VALUE + value.length;
  let length = CHARACTERS_PER_VALUE;
  if (Array.isArray(value)) {
    for (const item of value) length += lengthAsJson(item);
  } else if (typeof value === 'object') {
    const fields = value as Record<string, unknown> | null;
    for (const key in fields) length += key.length + lengthAsJson(fields[key]);
  }
  return length;
}

/** Counts articles' bodies as they are resolved, so that an answer is refused before it has filled the memory. */
export function countBodies(schema: GraphQLSchema): void {
  const fields = assertObjectType(schema.getType('Article')).getFields();
  for (const field of Object.values(fields).filter(({ name }) => name === 'html' || name === 'text')) {
    const { name, resolve = defaultFieldResolver } = field;
    field.resolve = (article: Record<string, string | undefined>, args, ctx: ApiContext, info) => {
      limitAnswer(ctx, (ctx.trace.bodyCharacters += article[name]?.length ?? 0));
      return ctx.share.refusal ? '' : resolve(article, args, ctx, info);
    };
  }
}
