import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { Refusal } from './refusal.js';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

interface Caution {
  /** The database has been used with another key, so this one may be mistyped. */
  isInDoubt?: boolean;
  /** With this the vault only decrypts, and gives it as the reason. */
  whyNotEncrypt?: string;
}

/** Encrypts credentials with the first of its keys, and decrypts with any. */
export class Vault {
  private readonly keys: [Buffer, ...Buffer[]];

  constructor(
    [first, ...others]: [string, ...string[]],
    private readonly caution: Caution = {},
  ) {
    this.keys = [deriveKey(first), ...others.map(deriveKey)];
  }

  get isInDoubt(): boolean {
    return this.caution.isInDoubt ?? false;
  }

  encrypt(secret: string): string {
    if (this.caution.whyNotEncrypt) throw new Refusal('CONFLICT', this.caution.whyNotEncrypt);
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.keys[0], nonce);
    const sealed = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString('base64');
  }

  /** Undefined if none of the keys fits. */
  tryDecrypt(stored: string): string | undefined {
    const bytes = Buffer.from(stored, 'base64');
    for (const key of this.keys) {
      const secret = decryptWith(key, bytes);
      if (secret !== undefined) return secret;
    }
    return undefined;
  }

  decrypt(stored: string): string {
    const secret = this.tryDecrypt(stored);
    if (secret !== undefined) return secret;
    throw new Refusal(
      'CONFLICT',
      'A stored credential was encrypted with another key. ' +
        'Restore GLEANER_SECRET_KEY (or secret.key in the data folder), or enter the credential again.',
    );
  }
}

function deriveKey(secretKey: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secretKey, '', 'gleaner credentials', 32));
}

function decryptWith(key: Buffer, bytes: Buffer): string | undefined {
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const sealed = bytes.subarray(NONCE_BYTES + TAG_BYTES);
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString('utf8');
  } catch {
    return undefined;
  }
}
