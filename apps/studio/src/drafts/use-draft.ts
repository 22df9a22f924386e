import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';
import { keep, useSlot } from './kept.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const isChoice = (control: Control): control is HTMLInputElement => ['checkbox', 'radio'].includes(control.type);

const typedIn = (slot: string): Record<string, string | null> => JSON.parse(sessionStorage.getItem(slot) ?? '{}');

/** Keeps what is typed into a form's named controls, until `drop` or the cancelling of its dialog. Untouched ones follow their defaults. */
export function useDraft(name: string): { form: RefObject<HTMLFormElement | null>; drop(): void } {
  const slot = useSlot(`form ${name}`);
  const form = useRef<HTMLFormElement>(null);

  // After every render, since a control may arrive late.
  useLayoutEffect(() => {
    const typed = typedIn(slot);
    for (const control of form.current?.querySelectorAll<Control>('[name]') ?? []) {
      const value = typed[control.name];
      if (value === undefined) continue;
      if (isChoice(control)) control.checked = control.value === value;
      else if (control.value !== value) control.value = value ?? '';
      control.closest('details')?.setAttribute('open', '');
    }
  });

  useEffect(() => {
    const listening = new AbortController();
    const save = ({ target }: Event): void => {
      const control = target as Control;
      const value = isChoice(control) && !control.checked ? null : control.value;
      if (control.name) keep(slot, { ...typedIn(slot), [control.name]: value });
    };
    form.current?.addEventListener('input', save, listening);
    // Ahead of the dialog's own listener, which takes the form away.
    const first = { signal: listening.signal, capture: true };
    form.current?.closest('dialog')?.addEventListener('cancel', () => keep(slot, undefined), first);
    return () => listening.abort();
  }, [slot]);

  return { form, drop: () => keep(slot, undefined) };
}
