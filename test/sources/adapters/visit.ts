import { completePublication, StraightConnection } from '../../../src/index.js';
import { builtInAdapters } from '../../../src/sources/adapters/index.js';

/** A source that keeps its address and memory from one successful run to the next, as gathering does. */
export function createSource(name, url, settings = {}) {
  const adapter = builtInAdapters.find((known) => known.name === name);
  // The gate notes the pauses that a source asks for, and skips them.
  const gaps = [];
  const enter = async (_, gapMs) => {
    gaps.push(gapMs);
    return () => {};
  };
  const connection = new StraightConnection({ allowHosts: ['127.0.0.1'], hostGate: { enter } });
  const config = adapter.configSchema.parse(settings);
  const source = {
    url,
    memory: {},
    gaps,
    async run(startedAt = new Date()) {
      const { signal } = new AbortController();
      const visit = { url: source.url, config, connection, memory: { ...source.memory }, startedAt, signal };
      const items = [];
      for await (const document of adapter.source.read(visit)) {
        items.push(
          ...adapter.parser
            .parse(document, config)
            .items.map((raw) => completePublication(raw, document.url)),
        );
      }
      Object.assign(source, { url: visit.url, memory: JSON.parse(JSON.stringify(visit.memory)) });
      return items;
    },
  };
  return source;
}
