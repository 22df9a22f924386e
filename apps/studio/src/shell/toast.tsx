import { type ReactNode, useEffect, useState } from 'react';

let show: ((toast: { text: string }) => void) | undefined;

/** Says that something has been done, on screen and to screen readers. */
export const announce = (text: string): void => show?.({ text });

export function Toast(): ReactNode {
  const [toast, setToast] = useState<{ text: string }>();
  useEffect(() => {
    show = setToast;
    const timer = toast && setTimeout(() => setToast(undefined), 4000);
    return () => clearTimeout(timer);
  }, [toast]);
  return <div role="status">{toast && <p className="toast">{toast.text}</p>}</div>;
}
