// Only SQL that PostgreSQL has answered with a LISTEN or UNLISTEN tag is read with this.
const LISTEN_STATEMENT = /\b(un)?listen\b\s*(?:"((?:[^"]|"")+)"|(\*|[\p{L}\p{M}\p{N}_$]+))/giu;

/** The channels of one connection. PostgreSQL itself knows only those of the shared session. */
export class ListenedChannels {
  channels = new Set<string>();
  private uncommitted?: Set<string>;

  record(sql: string): void {
    for (const [, unlisten, quoted, bare = ''] of sql.matchAll(LISTEN_STATEMENT)) {
      const channels = (this.uncommitted ??= new Set(this.channels));
      // PostgreSQL folds only ASCII letters in a bare name.
      const channel =
        quoted?.replaceAll('""', '"') ?? bare.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
      if (bare === '*') channels.clear();
      else if (unlisten) channels.delete(channel);
      else channels.add(channel);
    }
  }

  endTransaction(committed: boolean): void {
    if (committed && this.uncommitted) this.channels = this.uncommitted;
    this.uncommitted = undefined;
  }
}

export function listenStatement(channel: string): string {
  return `LISTEN "${channel.replaceAll('"', '""')}";`;
}
