// Sends one load until it is killed. It is a process of its own, so that its work delays no timer of the measuring one.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import WebSocket from 'ws';
import { LOADS, SUBSCRIPTIONS, type Load } from './loads.js';

/** In case the benchmark is killed first. */
const LONGEST_LIFE_MS = 600_000;

const [origin = '', name = '', address = ''] = process.argv.slice(2);
const forwarded = { 'x-forwarded-for': address };
const counts = { answered: 0, refused: 0 };

async function sendInLoops({ connections, query }: Load): Promise<void> {
  const pool = new Pool(origin, { connections });
  const headers = { ...forwarded, 'content-type': 'application/json' };
  let turn = 0;
  async function loop(): Promise<never> {
    for (;;) {
      const request = JSON.stringify({ query: query(turn++) });
      const { statusCode, body } = await pool.request({
        path: '/graphql',
        method: 'POST',
        headers,
        body: request,
      });
      if (statusCode !== 200 && statusCode !== 429) throw new Error(await body.text());
      await body.dump({ limit: Infinity });
      counts[statusCode === 200 ? 'answered' : 'refused']++;
    }
  }
  process.send?.('started');
  await Promise.all(Array.from({ length: connections }, loop));
}

async function subscribe(): Promise<void> {
  const payload = { query: 'subscription { articleAdded { id title summary source { name } } }' };
  for (let opened = 0; opened < SUBSCRIPTIONS.sockets; opened++) {
    const socket = new WebSocket(`${origin.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
      headers: forwarded,
    });
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'connection_init' }));
    await once(socket, 'message');
    socket.on('message', (message) => counts[String(message).includes('"next"') ? 'answered' : 'refused']++);
    for (let id = 0; id < SUBSCRIPTIONS.perSocket; id++) {
      socket.send(JSON.stringify({ type: 'subscribe', id: String(id), payload }));
    }
  }
  // The protocol does not confirm a subscription.
  await sleep(2000);
  process.send?.('started');
}

setTimeout(() => process.exit(), LONGEST_LIFE_MS);
process.on('disconnect', () => process.exit()).on('message', () => process.send?.(counts));
const load = LOADS[name];
await (load ? sendInLoops(load) : subscribe());
