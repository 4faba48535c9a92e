import { useSearchParams, type NavigateOptions } from 'react-router';

type Filters<Name extends string> = Record<Name, string | undefined>;
type SetFilters<Name extends string> = (
  changes: Partial<Record<Name, string | null>>,
  options?: NavigateOptions,
) => void;

/** Filters that live in the address, so that a view can be bookmarked. An empty value removes one. */
export function useFilters<Name extends string>(...names: Name[]): [Filters<Name>, SetFilters<Name>] {
  const [parameters, setParameters] = useSearchParams();
  const filters = Object.fromEntries(names.map((name) => [name, parameters.get(name) || undefined]));
  const setFilters: SetFilters<Name> = (changes, options) => {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries<string | null | undefined>(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParameters(next, { preventScrollReset: true, ...options });
  };
  return [filters as Filters<Name>, setFilters];
}

/** A filter's value as a member of an enum. An address can hold anything. */
export function oneOf<Value extends string>(
  value: string | null | undefined,
  allowed: readonly Value[],
): Value | undefined {
  return allowed.find((candidate) => candidate === value);
}
