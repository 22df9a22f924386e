import type { ReactNode } from 'react';
import { hasCode } from '../api/client.ts';
import { queryClient, useLive } from '../api/hooks.ts';
import { storedKey, storeKey } from '../api/key.ts';
import { Field, Notice, View } from '../parts/layout.tsx';
import { useLastError } from '../parts/loaded.tsx';
import { Shell } from './shell.tsx';

function KeyForm(): ReactNode {
  const open = (data: FormData): void => {
    storeKey(String(data.get('key')).replace(/^.*#key=/, ''));
    void queryClient.resetQueries();
  };
  return (
    <View
      title="Enter your key"
      lead={
        <>
          It is in the link that <code>ace studio</code> printed, after <code>#key=</code>.
        </>
      }
    >
      <form className="card stack" action={open}>
        {storedKey() && (
          <Notice tone="bad" title="The server refused that key.">
            If it was restarted, it may have a new one. Paste that or its link here, and go on with what you were
            typing.
          </Notice>
        )}
        <Field title="Key" hint="Kept until you close this tab.">
          <input name="key" type="password" autoComplete="off" required={!storedKey()} />
        </Field>
        <button type="submit" className="primary">
          Open Studio
        </button>
      </form>
    </View>
  );
}

export function App(): ReactNode {
  const access = useLive('getAccess', {}, {});
  const error = useLastError(access);
  if (hasCode(error, 'unauthorized'))
    return (
      <main className="gate">
        <KeyForm />
      </main>
    );
  if (access.data) return <Shell access={access.data} lost={error} />;
  return (
    <main className="gate">
      {error ? (
        <View title="Studio cannot connect" lead={`${error.message} This page keeps trying.`} />
      ) : (
        <p className="muted" aria-busy>
          Loading…
        </p>
      )}
    </main>
  );
}
