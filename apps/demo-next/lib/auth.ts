import { cookies } from 'next/headers';

export interface User {
  id: string;
  label: string;
  isStaff: boolean;
}

export const users: User[] = [
  { id: 'customer-1', label: 'Customer 1', isStaff: false },
  { id: 'customer-2', label: 'Customer 2', isStaff: false },
  { id: 'staff', label: 'Staff', isStaff: true },
];

/** Stands in for your sign-in. Anyone may be anyone here, so the demo listens on loopback alone. */
export async function currentUser(): Promise<User | undefined> {
  const id = (await cookies()).get('user')?.value;
  return users.find((user) => user.id === id);
}
