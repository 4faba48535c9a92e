import { defineEntity, holding, idColumn, type RowOf } from '../../platform/index.js';

export const ProxyEntity = defineEntity({
  name: 'Proxy',
  tableName: 'proxies',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    protocol: holding<'HTTP' | 'SOCKS5'>({ type: 'text' }),
    host: { type: 'text' },
    port: { type: 'integer' },
    username: { type: 'text', nullable: true },
    sealedPassword: { type: 'text', nullable: true },
  },
});

export type Proxy = RowOf<typeof ProxyEntity>;
