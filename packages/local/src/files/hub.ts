const namePattern = /^\w[\w.-]*\/\w[\w.-]*$/;

export function isHubName(source: string): boolean {
  return namePattern.test(source);
}

function endpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
}

export function hubUrl(repository: string, file: string): URL {
  return new URL(`${endpoint()}/${repository}/resolve/main/${file.split('/').map(encodeURIComponent).join('/')}`);
}

/** The token goes to the hub alone. `fetch` drops it on a redirect to another origin. */
export function credentialsFor(url: URL): Record<string, string> {
  const token = process.env.HF_TOKEN?.trim();
  return token && url.origin === new URL(endpoint()).origin ? { authorization: `Bearer ${token}` } : {};
}
