const sliceMs = 10;

/** Await it between the steps of a long job. It lets the event loop turn once a slice of time is used up. */
export type Pause = () => Promise<void> | undefined;

export function pacer(): Pause {
  let sliceEnd = performance.now() + sliceMs;
  async function letOthersRun(): Promise<void> {
    // The one way to yield that every runtime has.
    await new Promise((resolve) => setTimeout(resolve, 0));
    sliceEnd = performance.now() + sliceMs;
  }
  return () => (performance.now() < sliceEnd ? undefined : letOthersRun());
}
