import { useHotkeys } from 'react-hotkeys-hook';

/** A plain letter, pressed once, outside any field or dialog. Holding a key down must not decide a whole queue. */
export function useShortcut(letter: string, onPress: () => void): void {
  useHotkeys(letter, onPress, {
    useKey: true,
    preventDefault: true,
    ignoreEventWhen: ({ key, repeat, ctrlKey, metaKey, altKey }) =>
      key?.toLowerCase() !== letter ||
      repeat ||
      ctrlKey ||
      metaKey ||
      altKey ||
      document.querySelector('dialog[open]') !== null,
  });
}
