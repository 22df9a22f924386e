import { z } from 'zod';
import { flag, integer, integers, type Metadata, text, texts } from './gguf-header.ts';
import { parseSupported, unsupported } from './unsupported.ts';

const off = z.literal(false).nullish();
const empty = z.literal('').nullish();

// llama.cpp knows pre-tokenizers by name. This is exactly the one that it calls `smollm`.
const tokenizerSchema = z.object({
  normalizer: z.null().optional(),
  pre_tokenizer: z.object({
    type: z.literal('Sequence'),
    pretokenizers: z.tuple([
      z.object({ type: z.literal('Digits'), individual_digits: z.literal(true) }),
      z.object({ type: z.literal('ByteLevel'), add_prefix_space: off, use_regex: z.literal(true).optional() }),
    ]),
  }),
  post_processor: z.object({ type: z.literal('ByteLevel') }).nullish(),
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean(), lstrip: off, rstrip: off })),
  model: z.object({
    type: z.literal('BPE'),
    byte_fallback: off,
    ignore_merges: off,
    continuing_subword_prefix: empty,
    end_of_word_suffix: empty,
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.tuple([z.string(), z.string()]).transform((pair) => pair.join(' '))])),
  }),
});

const tokenName = z.union([z.string(), z.object({ content: z.string() }).transform((token) => token.content)]);
const settingsSchema = z.object({
  add_bos_token: off,
  add_prefix_space: off,
  bos_token: tokenName.nullish(),
  eos_token: tokenName,
  chat_template: z.string().nullish(),
});

const tokenTypes = { normal: 1, control: 3, userDefined: 4, unused: 5 };

export async function readTokenizer(
  read: (file: string) => Promise<string | undefined>,
  vocabularySize: number,
): Promise<Metadata> {
  const tokenizer = parseSupported(tokenizerSchema, 'tokenizer.json', await read('tokenizer.json'));
  const settings = parseSupported(settingsSchema, 'tokenizer_config.json', await read('tokenizer_config.json'));
  const template = (await read('chat_template.jinja')) ?? settings.chat_template;
  if (!template) throw unsupported('it has no chat template, so it is not an instruction model');

  const tokens = Array.from({ length: vocabularySize }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => tokenTypes.unused);
  const define = (id: number, content: string, type: number): void => {
    if (id >= vocabularySize) throw unsupported('its tokenizer has more tokens than its weights');
    tokens[id] = content;
    types[id] = type;
  };
  for (const [content, id] of Object.entries(tokenizer.model.vocab)) define(id, content, tokenTypes.normal);
  for (const { id, content, special } of tokenizer.added_tokens) {
    define(id, content, special ? tokenTypes.control : tokenTypes.userDefined);
  }
  const idOf = (content: string): number => {
    if (!tokens.includes(content)) throw unsupported(`its vocabulary lacks ${content}`);
    return tokens.indexOf(content);
  };

  return {
    'tokenizer.ggml.model': text('gpt2'),
    'tokenizer.ggml.pre': text('smollm'),
    'tokenizer.ggml.tokens': texts(tokens),
    'tokenizer.ggml.token_type': integers(types),
    'tokenizer.ggml.merges': texts(tokenizer.model.merges),
    'tokenizer.ggml.bos_token_id': integer(idOf(settings.bos_token ?? settings.eos_token)),
    'tokenizer.ggml.eos_token_id': integer(idOf(settings.eos_token)),
    'tokenizer.ggml.add_bos_token': flag(false),
    'tokenizer.chat_template': text(template),
  };
}
