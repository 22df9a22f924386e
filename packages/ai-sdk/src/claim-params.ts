import { type CallParams, type ProviderData, partsOf } from './protocol.ts';

// A mark inside the params would reach the provider. Messages and parts are both listed because middleware in
// between may rebuild either.
const claimed = new WeakSet<object>();

/** A copy without ACE's options and stamps, which any `aceMiddleware` further in leaves alone. */
export function claimParams<Params extends CallParams>(params: Params): Params {
  const prompt = params.prompt.map((message) =>
    claim(typeof message.content === 'string' ? message : { ...message, content: message.content.map(claim) }),
  );
  return { ...withoutAce(params), prompt };
}

export function isClaimed({ prompt }: CallParams): boolean {
  return prompt.some((message) => claimed.has(message) || partsOf(message).some((part) => claimed.has(part)));
}

function claim<Holder extends { providerOptions?: ProviderData | undefined }>(holder: Holder): Holder {
  const copy = withoutAce(holder);
  claimed.add(copy);
  return copy;
}

function withoutAce<Holder extends { providerOptions?: ProviderData | undefined }>(holder: Holder): Holder {
  if (!holder.providerOptions || !('ace' in holder.providerOptions)) return { ...holder };
  const { ace: _ace, ...others } = holder.providerOptions;
  return { ...holder, providerOptions: Object.keys(others).length > 0 ? others : undefined };
}
