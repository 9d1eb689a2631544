// An object is white until this cycle reaches it, grey while it waits to be scanned, and black after that.
//
// THE COLOUR INVARIANT: while marking, no `ref` or `tagged` field of a black object holds a white one.
//
// The barrier keeps it by shading whatever is stored, and a new object is black. A new root is shaded too. What
// markers and root functions report is outside the invariant, so marking ends only in a step that has run them all
// and then found nothing grey. From then on white is dead, though its bytes stay until its page is swept.

export const IDLE = 0;
export const MARKING = 1;
export const FINALIZING = 2;
export const SWEEPING = 3;
