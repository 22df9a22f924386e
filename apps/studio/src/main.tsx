// First, so that each view's own styles come after the shared ones.
import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { queryClient } from './api/hooks.ts';
import { takeKeyFrom } from './api/key.ts';
import { App } from './shell/app.tsx';

takeKeyFrom(location.href);
// A new link pasted into an open tab changes only the fragment, which loads nothing.
// The tab stays on its view, where a draft may be waiting.
addEventListener('hashchange', ({ newURL, oldURL }) => takeKeyFrom(newURL, new URL(oldURL).hash) && location.reload());

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    {/* In a transition, the last view stays on show for a while, and takes the keys meant for the next. */}
    <HashRouter useTransitions={false}>
      <App />
    </HashRouter>
  </QueryClientProvider>,
);
