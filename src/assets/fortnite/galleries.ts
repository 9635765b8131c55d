// Most gallery props are `PPID_` assets that no exposure list names. At over 100,000, they are too wide a query.

export const BY_HAND = 'Ask the user to drag it in from the Content Browser; spawn_actor can then copy it.';
export const NOT_INDEXED =
  'Most gallery props are not indexed: the user can drag one in from the Content Browser, and spawn_actor can copy it.';
