import { expect, test } from 'vitest';
import { findChromium } from './launch-chromium.ts';

test('takes the program that ACE_CHROMIUM names', () => {
  expect(findChromium({ ACE_CHROMIUM: process.execPath })).toBe(process.execPath);
});

test('says how to get Chromium when there is none', () => {
  expect(() => findChromium({ PATH: import.meta.dirname })).toThrow(
    /not on PATH.*apt-get install chromium.*ACE_CHROMIUM/,
  );
});

test('does not fall back to PATH when ACE_CHROMIUM is wrong', () => {
  expect(() => findChromium({ ...process.env, ACE_CHROMIUM: '/no/chromium' })).toThrow(
    '"/no/chromium", which is not a program',
  );
});
