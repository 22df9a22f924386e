import { AceError } from '@ace/core';

/**
 * What is kept of a failure in `pg`. Its own errors can carry a row's values, or the client with its password.
 * The codes are those of https://www.postgresql.org/docs/current/errcodes-appendix.html, or else Node's.
 */
export class DriverError extends Error {
  readonly code: string;
  /** False if the server only refused a statement, and the connection can go on. */
  readonly isDisconnect: boolean;

  constructor(error: unknown) {
    const { message, code = '', severity } = Object(error) as { message?: string; code?: string; severity?: string };
    // Node's error for a host with several addresses has no message.
    super(message || code);
    this.code = code;
    // `severity` itself is translated, so only its presence says anything.
    this.isDisconnect = severity === undefined || /^(08|57P|25P03)/.test(code);
  }
}

/** A serialization failure, a deadlock, a lock or statement timeout, too many connections, and a server starting up. */
const passing = new Set(['40001', '40P01', '55P03', '57014', '53300', '57P03']);

/** A server that has never answered is more likely a wrong address than a restart, and is reported at once. */
export function isWorthRetrying(error: unknown, hasConnected: boolean): boolean {
  return error instanceof DriverError && (passing.has(error.code) || (hasConnected && error.isDisconnect));
}

const unknownAuthority =
  "pg checks the certificate even for sslmode=require. Add sslrootcert=FILE to the URL, with your provider's CA certificate, as Supabase needs";

const advice = new Map([
  ['SELF_SIGNED_CERT_IN_CHAIN', unknownAuthority],
  ['DEPTH_ZERO_SELF_SIGNED_CERT', unknownAuthority],
  ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', unknownAuthority],
  ['UNABLE_TO_GET_ISSUER_CERT_LOCALLY', unknownAuthority],
  ['28000', 'Check the user, and the sslmode that the server asks for'],
  ['28P01', 'Check the user and the password'],
  ['3D000', 'Create the database first'],
  ['25006', 'Connect to the primary, not to a replica'],
  ['42501', 'Open it once with a role that may create the schema, then grant this role the use of its tables'],
  ['53300', 'Use a pooler, or pass a smaller pool'],
]);

export function explainError(error: unknown, subject: string): AceError {
  const cause = error instanceof DriverError ? error : new DriverError(error);
  if (cause.code === 'ERR_INVALID_URL') return invalidUrl();
  if (cause.code === '42P07') {
    const problem = `has another application's tables in its way: ${cause.message}. Give ACE a schema of its own`;
    return new AceError('incompatible-store', `${subject} ${problem}.`, { cause });
  }
  const verb = cause === error && cause.isDisconnect ? 'cannot be reached' : 'failed';
  const sentences = [`${subject} ${verb}: ${cause.message.replace(/\.$/, '')}`, advice.get(cause.code) ?? []].flat();
  return new AceError('store-failed', `${sentences.join('. ')}.`, { cause });
}

export function invalidUrl(): AceError {
  return new AceError(
    'invalid-input',
    'PostgreSQL needs a pg.Pool, or a URL such as postgres://user:password@host:5432/database with any / ? # or @ in its parts percent-encoded.',
  );
}
