import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit from 'p-limit';
import { z } from 'zod';

export const passwordSchema = z.string().min(8, 'must have at least 8 characters').max(1000);

interface Cost {
  N: number;
  r: number;
  p: number;
}

// The OWASP setting for scrypt that needs 16 MB. Each hash records its cost, so this can be raised.
export const COST: Cost = { N: 2 ** 14, r: 8, p: 5 };

// Half of Node's thread pool, which compression, files and name look-ups need too.
const inTurn = pLimit(2);

export function generatePassword(): string {
  return randomBytes(15).toString('base64url');
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64');
  const key = await deriveKey(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64')].join('$');
}

/** Takes as long with no hash as with one, so the time does not tell who has an account. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  if (!hash) {
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = '', expected = ''] = hash.split('$');
  const key = await deriveKey(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(key, Buffer.from(expected, 'base64'));
}

function deriveKey(password: string, salt: string, cost: Cost): Promise<Buffer> {
  return inTurn(
    () =>
      new Promise<Buffer>((resolve, reject) => {
        // Keyboards compose й or क़ in different ways.
        scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) =>
          error ? reject(error) : resolve(key),
        );
      }),
  );
}
