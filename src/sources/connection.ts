/** The way out to the web. Limits, redirects, politeness and the address guard all live behind it. */
export interface ConnectionProvider {
  /**
   * Fetches an address and reads the whole reply, whatever its status.
   * Rejects with a `SourceError` when there is no reply to give.
   */
  connect(url: string, request?: WebRequest): Promise<WebReply>;
  /** Whether the address is allowed and a server answers there. Never rejects. */
  isConnectible(url: string): Promise<boolean>;
}

export interface WebRequest {
  method?: 'GET' | 'HEAD' | 'POST' | 'PUT';
  headers?: Record<string, string>;
  /** Headers that are sent to the first address's origin only, never after a redirect elsewhere. */
  credentials?: Record<string, string>;
  body?: string;
  /** Default true. With false, a redirect is returned as the reply. */
  followRedirects?: boolean;
  /** The least time since the previous request to this host, for services that state a rate. */
  minIntervalMs?: number;
  signal?: AbortSignal;
}

/** Bytes, and where they came from: all that a parser needs. */
export interface WebDocument {
  /** The address after redirects; relative links resolve against it. */
  url: string;
  bytes: Uint8Array;
  contentType?: string;
  /** Set by a source whose last page holds more items than the run wants; its parser leaves out the rest. */
  maxItems?: number;
}

export interface WebReply extends WebDocument {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string | undefined>;
  /** Where the requested address lives now, when it answered with 301 or 308. */
  movedTo?: string;
}
