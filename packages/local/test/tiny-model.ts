export type Files = Record<string, string | Uint8Array>;
export type Dtype = 'F32' | 'F16' | 'BF16';

export const chatMl =
  "{% for message in messages %}{{ '<|im_start|>' + message.role + '\n' + message.content + '<|im_end|>\n' }}" +
  "{% endfor %}{{ '<|im_start|>assistant\n' }}";

/** Every value is exact in all three formats. */
export function weightAt(row: number, column: number): number {
  return (((row * 37 + column * 11 + row * column) % 61) - 30) / 64;
}

const layer = 'model.layers.0';
export const shapes: Record<string, number[]> = {
  'model.embed_tokens.weight': [288, 64],
  'model.norm.weight': [64],
  [`${layer}.input_layernorm.weight`]: [64],
  [`${layer}.post_attention_layernorm.weight`]: [64],
  [`${layer}.self_attn.q_proj.weight`]: [64, 64],
  [`${layer}.self_attn.k_proj.weight`]: [32, 64],
  [`${layer}.self_attn.v_proj.weight`]: [32, 64],
  [`${layer}.self_attn.o_proj.weight`]: [64, 64],
  [`${layer}.mlp.gate_proj.weight`]: [32, 64],
  [`${layer}.mlp.up_proj.weight`]: [32, 64],
  [`${layer}.mlp.down_proj.weight`]: [64, 32],
};

function encode(values: Float32Array, dtype: Dtype): Uint8Array {
  if (dtype === 'F32') return new Uint8Array(values.buffer);
  const toHalf = (bits: number): number => bits && ((bits >>> 16) & 0x8000) | (((bits >>> 13) & 0x3ffff) - 0x1c000);
  const halves = Uint16Array.from(new Uint32Array(values.buffer), dtype === 'F16' ? toHalf : (bits) => bits >>> 16);
  return new Uint8Array(halves.buffer);
}

export function safetensors(tensors: [string, number[]][], dtype: Dtype = 'BF16'): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: { format: 'pt' } };
  let offset = 0;
  const data = tensors.map(([name, shape]) => {
    const [rows = 1, columns = 1] = shape;
    const values = new Float32Array(rows * columns).map((_, at) => weightAt(Math.floor(at / columns), at % columns));
    const bytes = encode(values, dtype);
    header[name] = { dtype, shape, data_offsets: [offset, offset + bytes.length] };
    offset += bytes.length;
    return bytes;
  });
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data]);
}

/** The characters that stand for the 256 bytes in a byte-level vocabulary. */
function byteTokens(): string[] {
  let substitute = 256;
  return Array.from({ length: 256 }, (_, byte) => {
    const isPrintable = (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
    return String.fromCodePoint(isPrintable ? byte : substitute++);
  });
}

/** A one-layer Llama with a token per byte. It writes nonsense, but llama.cpp runs it. */
export function tinyModel(overrides: { config?: object; tokenizer?: object; settings?: object } = {}): Files {
  const specials = ['<|im_start|>', '<|im_end|>'];
  const tokens = [...specials, ...byteTokens(), 'zq'];
  return {
    'config.json': JSON.stringify({
      architectures: ['LlamaForCausalLM'],
      vocab_size: 288,
      hidden_size: 64,
      intermediate_size: 32,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      num_key_value_heads: 1,
      max_position_embeddings: 512,
      tie_word_embeddings: true,
      ...overrides.config,
    }),
    'tokenizer.json': JSON.stringify({
      pre_tokenizer: {
        type: 'Sequence',
        pretokenizers: [{ type: 'Digits', individual_digits: true }, { type: 'ByteLevel' }],
      },
      added_tokens: specials.map((content, id) => ({ id, content, special: true })),
      model: { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: [['z', 'q']] },
      ...overrides.tokenizer,
    }),
    'tokenizer_config.json': JSON.stringify({ eos_token: '<|im_end|>', chat_template: chatMl, ...overrides.settings }),
    'model.safetensors': safetensors(Object.entries(shapes)),
  };
}
