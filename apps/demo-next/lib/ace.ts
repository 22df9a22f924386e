import { aceMiddleware, aiSdkModel } from '@ace/ai-sdk';
import { createAce } from '@ace/core';
import { createFeedbackHandler, createStudioHandler } from '@ace/server';
import { sqliteStore } from '@ace/sql/sqlite';
import { type LanguageModel, wrapLanguageModel } from 'ai';
import { currentUser } from './auth.ts';
import { forTinyModel, model } from './model.ts';

const ace = createAce({ name: 'support', model: aiSdkModel(model), store: sqliteStore('ace.db'), ...forTinyModel });

export const modelFor = (userId: string): LanguageModel =>
  wrapLanguageModel({ model, middleware: aceMiddleware(ace, { userId }) });

export const feedback = createFeedbackHandler({ ace, userId: async () => (await currentUser())?.id });

export const studio = createStudioHandler({
  ace,
  basePath: '/ace',
  isStaff: async () => (await currentUser())?.isStaff,
});
