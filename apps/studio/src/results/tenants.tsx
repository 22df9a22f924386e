import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Tenant } from '../api/types.ts';
import { Card, Tag } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { NameField, NamePages, useNameSearch } from '../parts/name-search.tsx';
import { Visible } from '../parts/text.tsx';
import { counted, percent, short } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';

function Score({ meanScore, interval }: Tenant): ReactNode {
  if (meanScore === undefined) return <span className="muted">No scores in this period</span>;
  return (
    <div className={interval && 'blue'}>
      <b>{percent(meanScore)}</b>{' '}
      <span className="muted">{interval ? `likely ${interval.map(percent).join(' to ')}` : 'too little to tell'}</span>
      <svg className="interval" aria-hidden="true">
        <line className="axis" x2="100%" y1={8} y2={8} />
        {interval && <line className="span" x1={percent(interval[0])} x2={percent(interval[1])} y1={8} y2={8} />}
        <circle cx={percent(meanScore)} cy={8} r={5} />
      </svg>
    </div>
  );
}

function Row(tenant: Tenant): ReactNode {
  const { scope, conversations, scoredRuns, lessons, holdout, learningTokens, blockTokens } = tenant;
  const scored =
    conversations > 0 || scoredRuns === 0 ? counted(conversations, 'conversation') : counted(scoredRuns, 'run');
  return (
    <li className="tenant">
      <div>
        <Link to={linkTo('results', scope)}>
          <Visible>{scope.at(-1) as string}</Visible>
        </Link>{' '}
        {holdout?.verdict === 'better' && <Tag tone="good">Lessons help</Tag>}
        {holdout?.verdict === 'worse' && <Tag tone="bad">Lessons harm</Tag>}
        <p className="muted">
          {scored} scored, {counted(lessons, 'lesson')}
        </p>
      </div>
      <Score {...tenant} />
      <p className="muted">
        {short(learningTokens)} tokens to learn
        <br />
        {short(blockTokens)} in your app’s calls
      </p>
    </li>
  );
}

export function Tenants({ days }: { days: number }): ReactNode {
  const { scope } = useSession();
  const search = useNameSearch(20);
  const found = useLive('listTenants', { scope }, { ...search.page, days }, { everyMs: 60_000, keepsLast: true });
  return (
    <Loaded query={found}>
      {({ tenants, total }) =>
        (total > 0 || search.hasBegun) && (
          <Card title="Tenants side by side">
            <p className="muted">
              A conversation counts once, however many runs it has. The bar shows where the true score very likely (95%)
              lies, so bars that do not overlap are a real difference.
            </p>
            {(total > search.page.limit || search.hasBegun) && (
              <NameField title="Find a tenant by name" search={search} />
            )}
            {total === 0 && <p>No tenant has that in its name.</p>}
            <ul className="divided">
              {tenants.map((tenant) => (
                <Row key={JSON.stringify(tenant.scope)} {...tenant} />
              ))}
            </ul>
            <NamePages search={search} total={total} />
          </Card>
        )
      }
    </Loaded>
  );
}
