import { getOperationAST, Kind, OperationTypeNode, parse } from 'graphql';
import { z } from 'zod';
import { PARSE_OPTIONS } from './check-operation.js';

/** The ways to get a token. Clients send their old one with every request, these included. */
const WAYS_IN = new Set(['login', 'register', 'verifyEmail', 'requestPasswordReset', 'resetPassword']);

const requestSchema = z.object({ query: z.string(), operationName: z.string().nullish() });

/** Whether a request does nothing that depends on who sent it, so that a bad token need not stop it. */
export function onlySignsIn(body: unknown): boolean {
  try {
    const { query, operationName } = requestSchema.parse(body);
    const operation = getOperationAST(parse(query, PARSE_OPTIONS), operationName);
    if (operation?.operation !== OperationTypeNode.MUTATION) return false;
    return operation.selectionSet.selections.every(
      (field) =>
        field.kind === Kind.FIELD && (WAYS_IN.has(field.name.value) || field.name.value === '__typename'),
    );
  } catch {
    return false;
  }
}
