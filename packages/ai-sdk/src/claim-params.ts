import { claimPrompt } from '@ace/core/adapter';
import type { CallParams, ProviderData } from './protocol.ts';

/** A copy without ACE's options and stamps, which any `aceMiddleware` further in leaves alone. */
export function claimParams<Params extends CallParams>(params: Params): Params {
  const prompt = params.prompt.map((message) =>
    withoutAce(
      typeof message.content === 'string' ? message : { ...message, content: message.content.map(withoutAce) },
    ),
  );
  return { ...withoutAce(params), prompt: claimPrompt(prompt) };
}

function withoutAce<Holder extends { providerOptions?: ProviderData | undefined }>(holder: Holder): Holder {
  if (!holder.providerOptions || !('ace' in holder.providerOptions)) return holder;
  const { ace: _ace, ...others } = holder.providerOptions;
  return { ...holder, providerOptions: Object.keys(others).length > 0 ? others : undefined };
}
