import { z } from 'zod';
import { float, integer, type Metadata, text } from './gguf-header.ts';
import { parseSupported } from './unsupported.ts';

const size = z.int().positive();
const absent = z.null().optional();
const off = z.literal(false).nullish();
const dtype = z.enum(['bfloat16', 'float16', 'float32']).nullish();

const configSchema = z.object({
  architectures: z.tuple([z.literal('LlamaForCausalLM')]),
  hidden_act: z.literal('silu').optional(),
  attention_bias: off,
  mlp_bias: off,
  rope_interleaved: off,
  rope_scaling: absent,
  sliding_window: absent,
  quantization_config: absent,
  auto_map: absent,
  partial_rotary_factor: z.literal(1).nullish(),
  rope_parameters: z.strictObject({ rope_type: z.literal('default'), rope_theta: z.number() }).nullish(),
  rope_theta: z.number().default(10_000),
  torch_dtype: dtype,
  dtype,
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.nullish(),
  max_position_embeddings: size,
  rms_norm_eps: z.number().default(1e-6),
  tie_word_embeddings: z.boolean().default(false),
});

export interface TensorPlan {
  sourceName: string;
  name: string;
  /** Rows first, as safetensors has it. */
  shape: [number] | [number, number];
  /** Set for queries and keys, whose rows llama.cpp wants in another order within each head. */
  headSize?: number;
}

export interface Architecture {
  vocabularySize: number;
  metadata: Metadata;
  tensors: TensorPlan[];
}

export function readArchitecture(configText: string | undefined): Architecture {
  const config = parseSupported(configSchema, 'config.json', configText);
  const { hidden_size: width, intermediate_size: inner, num_attention_heads: heads, vocab_size: words } = config;
  const keyHeads = config.num_key_value_heads ?? heads;
  const headSize = config.head_dim ?? width / heads;

  const tensors: TensorPlan[] = [];
  const add = (from: string, to: string, shape: TensorPlan['shape'], extra?: { headSize: number }): void => {
    tensors.push({ sourceName: `${from}.weight`, name: `${to}.weight`, shape, ...extra });
  };
  add('model.embed_tokens', 'token_embd', [words, width]);
  add('model.norm', 'output_norm', [width]);
  if (!config.tie_word_embeddings) add('lm_head', 'output', [words, width]);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const [from, to] = [`model.layers.${layer}`, `blk.${layer}`];
    add(`${from}.input_layernorm`, `${to}.attn_norm`, [width]);
    add(`${from}.self_attn.q_proj`, `${to}.attn_q`, [heads * headSize, width], { headSize });
    add(`${from}.self_attn.k_proj`, `${to}.attn_k`, [keyHeads * headSize, width], { headSize });
    add(`${from}.self_attn.v_proj`, `${to}.attn_v`, [keyHeads * headSize, width]);
    add(`${from}.self_attn.o_proj`, `${to}.attn_output`, [width, heads * headSize]);
    add(`${from}.post_attention_layernorm`, `${to}.ffn_norm`, [width]);
    add(`${from}.mlp.gate_proj`, `${to}.ffn_gate`, [inner, width]);
    add(`${from}.mlp.up_proj`, `${to}.ffn_up`, [inner, width]);
    add(`${from}.mlp.down_proj`, `${to}.ffn_down`, [width, inner]);
  }

  const metadata: Metadata = {
    'general.architecture': text('llama'),
    'llama.vocab_size': integer(words),
    'llama.context_length': integer(config.max_position_embeddings),
    'llama.embedding_length': integer(width),
    'llama.feed_forward_length': integer(inner),
    'llama.block_count': integer(config.num_hidden_layers),
    'llama.attention.head_count': integer(heads),
    'llama.attention.head_count_kv': integer(keyHeads),
    'llama.attention.key_length': integer(headSize),
    'llama.attention.value_length': integer(headSize),
    'llama.attention.layer_norm_rms_epsilon': float(config.rms_norm_eps),
    'llama.rope.dimension_count': integer(headSize),
    'llama.rope.freq_base': float(config.rope_parameters?.rope_theta ?? config.rope_theta),
  };
  return { vocabularySize: words, metadata, tensors };
}
