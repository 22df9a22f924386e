import type { ReactNode } from 'react';
import './styles.css';

export const metadata = { title: 'Bike shop support' };

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
