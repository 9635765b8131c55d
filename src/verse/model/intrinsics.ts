import { Source } from '../syntax/source';

/** What the compiler itself defines in /Verse.org/Verse. No digest lists these. */
export const INTRINSICS = new Source(
  'intrinsics',
  `Abs<public>(Value:int)<converges>:int
Abs<public>(Value:float)<converges>:float
# Rounds the result of dividing two ints down.
Floor<public>(Value:rational)<converges>:int
# Rounds the result of dividing two ints up.
Ceil<public>(Value:rational)<converges>:int
# Where both have a key, the second wins.
ConcatenateMaps<public>(First:[k]v, Second:[k]v where k:subtype(comparable), v:type)<converges>:[k]v
# Whether a value is small enough to be saved for a player.
FitsInPlayerMap<public>(Value:t where t:type)<reads><decides>:t
BitAnd<public>(A:int, B:int)<computes>:int
BitOr<public>(A:int, B:int)<computes>:int
BitNot<public>(Value:int)<computes>:int
Inf<public>:float = external {}
NaN<public>:float = external {}
`,
);
