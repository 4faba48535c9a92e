/** Settings whose stamp differs whenever they do. */
export interface Stamped {
  stamp: string;
}

/** A thread gets a fresh copy of the settings with every batch. This builds their index once for each stamp. */
export function cachedByStamp<Source extends Stamped, Index>(
  build: (source: Source) => Index,
): (source: Source) => Index {
  let last: { stamp: string; index: Index } | undefined;
  return (source) => {
    if (last?.stamp !== source.stamp) last = { stamp: source.stamp, index: build(source) };
    return last.index;
  };
}
