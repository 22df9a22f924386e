/** A provider's error holds the response's headers, and its message may echo the key. */
export function providerError(error: unknown, client: object): unknown {
  const { name, message, status, statusCode, response, $metadata } = Object(error);
  const code: unknown = status ?? statusCode ?? response?.status ?? $metadata?.httpStatusCode;
  if (typeof code !== 'number') return error;
  const { apiKey, clientConfig, bound } = Object(client);
  const key: unknown = apiKey ?? clientConfig?.apiKey ?? bound?.apiKey;
  const text = typeof key === 'string' && key.length >= 8 ? String(message).replaceAll(key, '[key]') : message;
  return Object.assign(new Error(text), { name, status: code });
}
