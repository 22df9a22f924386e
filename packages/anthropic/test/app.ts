import Anthropic, { type ClientOptions } from '@anthropic-ai/sdk';
import { type Script, type Settings, type WrappedApp, wrappedApp } from '../../openai/test/wrapped-app.ts';
import { withAce } from '../src/index.ts';

export { addRule, block, bytewise, collect, events, question, retryable } from '../../openai/test/wrapped-app.ts';

export type App = WrappedApp<Anthropic>;

export function app(
  script: Script,
  settings: Settings<ClientOptions, NonNullable<Parameters<typeof withAce>[2]>> = {},
): Promise<App> {
  return wrappedApp(
    script,
    settings,
    (connection) => new Anthropic({ ...connection, ...settings.client }),
    withAce<Anthropic>,
  );
}
