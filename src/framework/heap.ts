import { setFlagsFromString } from 'node:v8';

/**
 * The server idles beside a large editor, so it gives up some speed for memory. Neither setting is a cap. Starting a
 * worker thread resets the second.
 */
export function keepHeapSmall(): void {
  // By default garbage may grow to several times the live heap, and the young generation to 32 MB or more.
  setFlagsFromString('--heap-growing-percent=20');
  setFlagsFromString('--semi-space-growth-factor=1');
}
