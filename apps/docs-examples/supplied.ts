// What an example may use without declaring it. A name that the example declares or imports takes precedence.

import type * as core from '@ace/core';
import type { ModelMessage, ToolSet, wrapLanguageModel } from 'ai';

type AiSdkModel = ReturnType<typeof wrapLanguageModel>;

declare global {
  const createAce: typeof core.createAce;
  const ace: core.Ace;
  const store: core.Store;
  /** The model that ACE learns with. */
  const model: core.Model;
  const exportedJson: unknown;

  const appModel: AiSdkModel;
  const teacher: AiSdkModel;
  const messages: ModelMessage[];
  const tools: ToolSet;

  const examples: core.Example[];
  const validation: core.Example[];
  const test: core.Example[];

  const system: string;
  const prompt: string;
  const question: string;
  const tenant: string;
  const userId: string;
  function authenticate(request: Request): Promise<{ tenant: string; userId: string }>;
  function waitUntil(work: Promise<unknown>): void;

  function callMyModel(system: string, question: string): Promise<string>;
  function myStore(options: { schema: string }): core.Store;
  const myClient: { chat(request: object): Promise<{ text: string; isCutOff: boolean }> };
}
