import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { currentUser, users } from '../lib/auth.ts';
import { Chat } from './chat.tsx';

async function signIn(form: FormData): Promise<void> {
  'use server';
  (await cookies()).set('user', String(form.get('user')), { httpOnly: true, sameSite: 'lax' });
}

export default async function Page(): Promise<ReactNode> {
  const user = await currentUser();
  return (
    <main>
      <h1>Bike shop support</h1>
      <form action={signIn} className="row">
        Sign in as
        {users.map(({ id, label }) => (
          <button key={id} type="submit" name="user" value={id} aria-pressed={id === user?.id}>
            {label}
          </button>
        ))}
        {user?.isStaff && <a href="/ace">Studio</a>}
      </form>
      <p className="hint">
        Ask how long you have to return a bike, or where order 1042 is. Correct a wrong answer, then ask again in a new
        chat. A customer's lesson is their own until another teaches it too, or staff approve it in Studio.
      </p>
      {user && <Chat key={user.id} />}
    </main>
  );
}
