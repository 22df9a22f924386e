import { AceError } from '@ace/core';

const namePattern = /^\w[\w.-]*\/\w[\w.-]*$/;

export function isHubName(source: string): boolean {
  return namePattern.test(source);
}

function endpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
}

export function hubUrl(repository: string, file: string): URL {
  // `fetch` refuses a password in a URL, and quotes it.
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(endpoint()) || !URL.canParse(endpoint())) {
    const message = 'HF_ENDPOINT must be an http or https URL, without a user name or password.';
    throw new AceError('invalid-input', message);
  }
  return new URL(`${endpoint()}/${repository}/resolve/main/${file.split('/').map(encodeURIComponent).join('/')}`);
}

/** The token goes to the hub alone. `fetch` drops it on a redirect to another origin. */
export function credentialsFor(url: URL): Record<string, string> {
  const token = process.env.HF_TOKEN?.trim();
  if (!token || url.origin !== URL.parse(endpoint())?.origin) return {};
  if (/[^ -~]/.test(token)) throw new AceError('invalid-input', 'HF_TOKEN must be one line of ASCII text.');
  return { authorization: `Bearer ${token}` };
}
