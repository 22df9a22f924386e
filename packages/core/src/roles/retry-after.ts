const maxWaitMs = 3_600_000;
const maxDepth = 5;

function headerOf(error: unknown, name: string): string | undefined {
  const { headers, responseHeaders, response } = Object(error);
  const all = Object(headers ?? responseHeaders ?? response?.headers);
  return (typeof all.get === 'function' ? all.get(name) : all[name]) ?? undefined;
}

/** How long a provider has asked us to wait, up to an hour. SDKs keep the header in several places, and wrap errors. */
export function retryAfterMsOf(error: unknown, depth = 0): number | undefined {
  if (!error || depth > maxDepth) return undefined;
  const { retryAfterMs, cause, lastError } = Object(error);
  const header = headerOf(error, 'retry-after');
  const wait = [
    Number(retryAfterMs),
    Number(headerOf(error, 'retry-after-ms')),
    Number(header) * 1000,
    Date.parse(header ?? '') - Date.now(),
  ].find((milliseconds) => milliseconds > 0);
  return wait === undefined ? retryAfterMsOf(lastError ?? cause, depth + 1) : Math.min(wait, maxWaitMs);
}
