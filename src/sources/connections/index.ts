export { InProcessHostGate, type HostGate } from './host-gate.js';
export { ProxyConnection, type ProxySettings } from './proxy-connection.js';
export type { ConnectionOptions } from './routed-connection.js';
export { StraightConnection } from './straight-connection.js';
