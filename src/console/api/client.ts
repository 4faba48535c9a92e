import { currentSession, setSession } from './session.js';

/** What `npm run generate` makes of an operation in a .graphql file. */
export interface Operation<Data, Variables> {
  text: string;
  /** Never set; it only carries the types. */
  types?: (variables: Variables) => Data;
}

interface Reply<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** A failure with a message for a person. `code` is the API's, or UNREACHABLE. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

function unreachable(): ApiError {
  return new ApiError('UNREACHABLE', 'The server cannot be reached. Check the connection and try again.');
}

/** `fetch` as the signed-in person, for uploads and downloads. Throws an `ApiError` unless it succeeds. */
export async function fetchApi(
  path: string,
  init: RequestInit = {},
  token: string | null = currentToken(),
): Promise<Response> {
  const headers = new Headers(init.headers);
  if (token) headers.set('authorization', `Bearer ${token}`);
  const response = await fetch(path, { ...init, headers }).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw failureOf(await readReply(response), token);
  return response;
}

/** Sends a query or mutation. Screens use the hooks, which add caching and error messages. */
export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { signal, token = currentToken() }: { signal?: AbortSignal; token?: string | null } = {},
): Promise<Data> {
  const body = JSON.stringify({ query: operation.text, variables });
  const headers = { 'content-type': 'application/json' };
  const reply = await readReply<Data>(
    await fetchApi('/graphql', { method: 'POST', headers, body, signal }, token),
  );
  if (reply.errors || !reply.data) throw failureOf(reply, token);
  return reply.data;
}

function currentToken(): string | null {
  return currentSession()?.token ?? null;
}

// A proxy in front of a stopped server answers with a page of its own.
function readReply<Data>(response: Response): Promise<Reply<Data>> {
  return response.json().catch(() => ({}));
}

function failureOf({ errors: [error] = [] }: Reply<unknown>, token: string | null): ApiError {
  if (!error) return unreachable();
  const code = error.extensions?.code ?? 'INTERNAL_SERVER_ERROR';
  const session = currentSession();
  if (code === 'UNAUTHENTICATED' && session?.token === token) setSession({ ...session, hasEnded: true });
  return new ApiError(code, error.message);
}
