// A node has up to 62 slots, stored by column so that a search reads only the orders:
//
//     | count | next | previous | seal | orders: f64 | values | ties | children |
//
// An order is a double that sorts as its key does. For a number it is the key. Other keys need a tie for when two orders
// are equal: a bigint's is its distance from the order, and a string's or an array's is the block that holds all of it.
// Number keys have no ties. Only an inner node has children, and only a leaf has neighbours.
//
// A slot of an inner node is a lower bound of its child's pairs. Its first slot equals the parent's slot for it, so
// slots move between inner nodes just as they do between leaves. The first slots down the left edge are never compared.
//
// A node is named by the index of its first word. This file imports nothing, so that the build inlines its numbers.

export const COUNT = 0;
export const NEXT = 1;
export const PREVIOUS = 2;
/** The node's own name, masked, which shows a link that leads anywhere else. */
export const SEAL = 3;
export const SEAL_MASK = 0x5bd1e995;
export const ORDERS = 4;
export const VALUES = 128;
export const TIES = 190;

export const SLOTS = 62;
/** Every node but the root has at least this many. It is below half, so that a split is not undone by the next delete. */
export const MIN_SLOTS = 24;

/** The kinds of tie. */
export const NO_TIE = 0;
export const DISTANCE = 1;
export const BLOCK = 2;

/** A key's block: the slots that refer to it, its length in bytes, and then those bytes in big-endian words. */
export const REFERENCES = 0;
export const LENGTH = 1;
export const BYTES = 2;
/** The length is in these bits. The others seal it, as `SEAL` does a node. */
export const LENGTH_MASK = 0x3fffff;

/** Where a probe stands among the pairs that have its key. */
export const BEFORE = -1;
export const AT = 0;
export const AFTER = 1;
