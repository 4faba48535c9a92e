import { EntitySchema } from 'typeorm';
import { idColumn } from '../../platform/index.js';

export interface Proxy {
  id: string;
  name: string;
  protocol: 'HTTP' | 'SOCKS5';
  host: string;
  port: number;
  username: string | null;
  sealedPassword: string | null;
}

export const ProxyEntity = new EntitySchema<Proxy>({
  name: 'Proxy',
  tableName: 'proxies',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    protocol: { type: 'text' },
    host: { type: 'text' },
    port: { type: 'integer' },
    username: { type: 'text', nullable: true },
    sealedPassword: { type: 'text', nullable: true },
  },
});
