// A keyed list's slot is a run, and then three words for its index:
//
//     | length | life | data | room | capacity | table | mask | indexed |
//
// The table is open addressing, with a hash and an entry's position plus 1 in each place. It covers the first `indexed`
// entries, so an append leaves it good, and any other change sets that to 0. The top bit of `mask` is set if two of those
// entries have one key.
//
// An entry is a message whose first member is its key. A message's first word is otherwise unused, so there an entry that is
// in the table has its list's slot. That is how a store to its key finds the index to end.
//
// This file imports nothing, so that the build inlines its numbers.

export const TABLE = 5;
export const MASK = 6;
export const INDEXED = 7;
export const KEYED_BYTES = 32;
export const HAS_DUPLICATES = 0x80000000;
/** Up to this many entries are searched in turn, and need no table. */
export const FEW = 8;
