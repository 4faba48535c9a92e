import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config.js';
import { Refusal } from './refusal.js';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts credentials with a key that is kept outside the database. */
export class Vault {
  private derivedKey?: Buffer;

  constructor(private readonly config: Pick<Config, 'dataDir' | 'secretKey'>) {}

  encrypt(secret: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key(), nonce);
    const sealed = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString('base64');
  }

  decrypt(stored: string): string {
    const bytes = Buffer.from(stored, 'base64');
    const decipher = createDecipheriv(CIPHER, this.key(), bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    try {
      const sealed = bytes.subarray(NONCE_BYTES + TAG_BYTES);
      return Buffer.concat([decipher.update(sealed), decipher.final()]).toString('utf8');
    } catch {
      throw new Refusal(
        'CONFLICT',
        'A stored credential was encrypted with another key. ' +
          'Restore GLEANER_SECRET_KEY (or secret.key in the data folder), or enter the credential again.',
      );
    }
  }

  private key(): Buffer {
    if (!this.derivedKey) {
      const secretKey = this.config.secretKey ?? readOrCreateKeyFile(this.config.dataDir);
      this.derivedKey = Buffer.from(hkdfSync('sha256', secretKey, '', 'gleaner credentials', 32));
    }
    return this.derivedKey;
  }
}

function readOrCreateKeyFile(dataDir: string): string {
  const path = join(dataDir, 'secret.key');
  if (!existsSync(path)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // A link appears whole and never replaces a file, so processes that start together agree on one key.
    const draft = `${path}.${randomBytes(6).toString('hex')}`;
    writeFileSync(draft, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, 'utf8').trim();
}
