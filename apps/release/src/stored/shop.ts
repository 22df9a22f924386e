// What the stored files were made with. The tests depend on it as much as on the files.
import { join } from 'node:path';
import { type Ace, type AceOptions, createAce, type Embedder, type Scope, type Store } from '@ace/core';
import { createProgress, type ProgressTracker } from '@ace/progress';

export const folder: string = join(import.meta.dirname, '../../stored/version-1');
export const madeAt: number = Date.parse('2026-01-05T09:00:00Z');
export const readAt: number = Date.parse('2026-01-06T18:00:00Z');

export const tenant: Scope = ['acme'];
export const team: Scope = ['acme', 'café/東京'];
export const lessons = {
  refunds: 'Refunds over $500 need a manager.',
  tracking: 'Look up a parcel by its order number.',
  link: 'Send warranty claims to https://example.com/claims.',
  invoices: 'Invoices go out on the first of the month.',
};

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
