/** A pseudonym that is fit for a document's id. Whoever can guess the parts can confirm them. */
export async function digestOf(...parts: unknown[]): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(parts)));
  return Array.from(new Uint8Array(digest, 0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export const userKeyOf = (userId: string): Promise<string> => digestOf('user', userId);
