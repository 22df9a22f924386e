import { type Profile, sharedWordsShare } from './compare.ts';
import type { Pause } from './pacer.ts';
import type { Entry } from './types.ts';

interface Indexed {
  id: string;
  topic: ReadonlySet<string>;
  /** The last search that met it, and in how many words. This saves a map for each search. */
  metIn: number;
  shared: number;
}

/** Finds the active bullets that share most of their words with a text, without looking at the others. */
export class WordIndex {
  readonly #profileOf: (entry: Entry) => Profile;
  readonly #pending = new Map<string, Entry>();
  readonly #byId = new Map<string, Indexed>();
  readonly #byWord = new Map<string, Indexed[]>();
  #searches = 0;

  constructor(profileOf: (entry: Entry) => Profile) {
    this.#profileOf = profileOf;
  }

  /** Splitting a text into words is slow, so that waits for `catchUp`. */
  note(entry: Entry): void {
    this.#pending.set(entry.id, entry);
  }

  async catchUp(pause: Pause): Promise<void> {
    for (const [id, entry] of this.#pending) {
      this.#pending.delete(id);
      this.#set(id, entry.status === 'active' ? this.#profileOf(entry).topic : undefined);
      await pause();
    }
  }

  /** Exact. A match must hold over half of the text's words, so it is sure to be met under one of the rarer half. */
  alikeTo({ topic }: Profile): string[] {
    const fewestShared = Math.floor((topic.size * sharedWordsShare) / (1 - sharedWordsShare));
    const holders = (word: string): Indexed[] => this.#byWord.get(word) ?? [];
    const common = [...topic].sort((a, b) => holders(b).length - holders(a).length);
    const rare = common.splice(Math.max(0, fewestShared - 1));
    const search = ++this.#searches;
    const met: Indexed[] = [];
    for (const word of rare) {
      for (const other of holders(word)) {
        if (other.metIn !== search) {
          other.metIn = search;
          other.shared = 0;
          met.push(other);
        }
        other.shared += 1;
      }
    }
    const isAlike = (other: Indexed): boolean => {
      let spare = other.shared + common.length - sharedWordsShare * (topic.size + other.topic.size);
      for (let at = common.length - 1; at >= 0 && spare >= 0; at -= 1) {
        if (!other.topic.has(common[at] as string)) spare -= 1;
      }
      return spare >= 0;
    };
    return met.filter(isAlike).map(({ id }) => id);
  }

  #set(id: string, topic: ReadonlySet<string> | undefined): void {
    const previous = this.#byId.get(id);
    if (previous?.topic === topic) return;
    this.#byId.delete(id);
    for (const word of previous?.topic ?? []) {
      const list = this.#byWord.get(word) as Indexed[];
      if (list.length === 1) this.#byWord.delete(word);
      else list.splice(list.indexOf(previous as Indexed), 1);
    }
    if (!topic) return;
    const indexed = { id, topic, metIn: 0, shared: 0 };
    this.#byId.set(id, indexed);
    for (const word of topic) {
      const list = this.#byWord.get(word);
      if (list) list.push(indexed);
      else this.#byWord.set(word, [indexed]);
    }
  }
}
