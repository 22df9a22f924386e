import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import type { Policy } from '../api/types.ts';
import { Card } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Visible } from '../parts/text.tsx';
import { policyWords } from './policy-words.ts';

const keys = Object.keys(policyWords) as (keyof Policy)[];

export function PolicyCard(): ReactNode {
  const policy = useLive('getPolicy', {}, {}, { everyMs: 60_000 });
  return (
    <Card title="Policy">
      <Loaded query={policy}>
        {({ inForce, stored }) => (
          <>
            <p className="muted">
              {Object.keys(stored).length > 0
                ? 'It is stored with the playbook, and holds in every scope. To change it, pass the option to createAce.'
                : 'None is stored yet. Your app stores its own when it serves its first run. Until then:'}
            </p>
            <ul className="policy">
              {keys.map((key) => {
                const say = policyWords[key] as (value: unknown) => string;
                if (inForce[key] === undefined) return null;
                const [here, shared] = [say(inForce[key]), say(key in stored ? stored[key] : inForce[key])];
                return (
                  <li key={key}>
                    <span>
                      <Visible>{shared}</Visible>
                      {here !== shared && <span className="muted"> This server was told otherwise: {here}</span>}
                    </span>
                    <code>{key}</code>
                  </li>
                );
              })}
            </ul>
          </>
        )}
      </Loaded>
    </Card>
  );
}
