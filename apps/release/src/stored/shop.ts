// What the stored files were made with. The tests depend on it as much as on the files.
import { join } from 'node:path';
import {
  type Ace,
  type AceOptions,
  createAce,
  type Embedder,
  type RecordedRun,
  type Scope,
  type Store,
  type SyncFile,
} from '@ace/core';
import { createProgress, type ProgressTracker } from '@ace/progress';

/** Release 0.1.0 wrote version 1, and 0.2.0 version 2. Only the latest can be made by this code. */
export const latestVersion = 2;
export const versions: number[] = Array.from({ length: latestVersion }, (_, index) => index + 1);
export const folderOf = (version: number): string => join(import.meta.dirname, `../../stored/version-${version}`);

export const madeAt: number = Date.parse('2026-01-05T09:00:00Z');
export const readAt: number = Date.parse('2026-01-06T18:00:00Z');

export const tenant: Scope = ['acme'];
export const team: Scope = ['acme', 'café/東京'];
export const lessons = {
  refunds: 'Refunds over $500 need a manager.',
  tracking: 'Look up a parcel by its order number.',
  link: 'Send warranty claims to https://example.com/claims.',
  invoices: 'Invoices go out on the first of the month.',
  vouchers: 'Ask for the voucher code before you redeem it.',
  own: 'Offer this customer gift wrap.',
};

/** It is long enough for the SQL stores to keep it apart from the runs that share it. */
export const instructions: string = 'You help shoppers. '.repeat(40);

export const lostVoucher = (number: number): RecordedRun => ({
  id: `imported-${number}`,
  scope: tenant,
  createdAt: `2026-01-0${number}T12:00:00Z`,
  instructions,
  input: 'Redeem my voucher.',
  output: 'I could not.',
  steps: [{ type: 'tool', name: 'redeem', input: {}, error: `Voucher ${number} is unknown.` }],
  feedback: { score: 0, trusted: true },
});

export const stagingFile = (...contents: string[]): SyncFile => ({
  formatVersion: 2,
  name: 'staging',
  scopes: [{ scope: team, lessons: contents.map((content) => ({ content })) }],
});

const topics = ['refund', 'parcel', 'warranty', 'invoice', 'return', 'greet', 'coupon', 'gift', 'stock', 'voucher'];

export const embedder: Embedder = {
  id: 'topics',
  embed: async (texts) =>
    texts.map((text) => Float32Array.from(topics, (topic) => (text.toLowerCase().includes(topic) ? 0.9 : -0.01))),
};

export const openShop = (store: Store, options: Partial<AceOptions> = {}): Ace =>
  createAce({ name: 'support', store, embedder, learning: 'external', ...options });

export const openProgress = (store: Store): ProgressTracker =>
  createProgress({ name: 'support', scope: tenant, store });
