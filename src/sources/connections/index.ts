export { EnvironmentConnection } from './environment-connection.js';
export { InProcessHostGate, REQUESTS_AT_ONCE, type HostGate } from './host-gate.js';
export { ProxyConnection } from './proxy-connection.js';
export type { ProxySettings } from './proxy-settings.js';
export type { ConnectionOptions } from './routed-connection.js';
export { StraightConnection } from './straight-connection.js';
