import { fetchApi } from '../../api/client.js';

export const IMAGE_TYPES = 'image/png,image/jpeg,image/gif,image/webp,image/avif';

/** The image's address, and its file's name as a first description. */
export async function uploadImage(file: File): Promise<{ src: string; alt: string }> {
  const response = await fetchApi('/media', { method: 'POST', body: file });
  const { url } = (await response.json()) as { url: string };
  return {
    src: url,
    alt: file.name
      .replace(/\.\w+$/, '')
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim(),
  };
}
