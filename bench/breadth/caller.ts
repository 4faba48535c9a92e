import type { GraphqlServer } from '../harness/server.js';
import { documentFor } from './documents.js';
import type { Timings } from './timings.js';

/** The parts of an answer that later requests need. */
export interface Answer {
  id: string;
  token: string;
}

export type Call = <Result = Answer>(name: string, variables?: object, selection?: string) => Promise<Result>;

/** One account's requests, each timed under the name of its root field. */
export interface Caller {
  token: string;
  query: Call;
  mutate: Call;
}

export function callerOf(server: GraphqlServer, timings: Timings, token: string): Caller {
  function calling(operation: 'query' | 'mutation'): Call {
    return async <Result>(label: string, variables: object = {}, selection?: string) => {
      // Words after the name tell apart several uses of one field.
      const document = documentFor(operation, label.replace(/\W.*/, ''), variables, selection);
      const ask = (): Promise<{ answer: Result }> => server.ask(document, variables, token || undefined);
      return (await timings.time(operation, label, ask)).answer;
    };
  }
  return { token, query: calling('query'), mutate: calling('mutation') };
}
