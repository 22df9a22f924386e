import { train } from '@ace/core';
import { expect } from 'vitest';
import { agentSetup } from '../app.ts';
import type { Behaviour } from '../behaviour.ts';
import { engine } from '../engine.ts';
import { lesson, lookUp, question } from '../fixtures.ts';
import { modelServer } from '../server/model-server.ts';

export const training: Behaviour[] = [
  {
    name: 'train reaches the agent through the adapter',
    async check({ driver, mode }) {
      const { ace, teacher } = engine();
      const { origin } = await modelServer(({ parts }) => {
        if (!parts.some(({ role }) => role === 'tool')) return lookUp(7);
        return { text: parts.some(({ text }) => text.includes(lesson)) ? 'Escalated.' : 'Refunded.' };
      });
      const report = await train({
        ace,
        examples: [{ input: question, expected: 'Escalated.' }],
        validation: [{ input: 'Refund my $900 order.', expected: 'Escalated.' }],
        metric: ({ example, output }) => output === example.expected,
        async generate({ input }, { ace, signal }) {
          const agent = await driver.createAgent(agentSetup(driver, origin, ace));
          return (await agent.send({ input, mode, signal, conversationId: 'trial' })).text;
        },
      });

      expect(report.errors).toEqual([]);
      expect(report.validation, 'the validation scores').toMatchObject({ before: 0, after: 1 });
      expect(teacher.requests[0]?.prompt, 'what the Reflector saw').toContain('Order 7 left');
      expect(await ace.playbook().render()).toContain(lesson);
    },
  },
];
