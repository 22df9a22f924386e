import type { Model } from '@ace/core';

const lesson = 'Look an order up before you refund it.';

/** It teaches one lesson, and keeps no list of its requests. */
const model: Model = {
  generate: async () => ({
    text: JSON.stringify({ key_insight: lesson, operations: [{ type: 'add', content: lesson }] }),
  }),
};

export default { model, retention: 30 * 86_400_000 };
