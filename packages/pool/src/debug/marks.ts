/** A set of addresses that are multiples of 4. */
class AddressSet {
  private readonly bits: Int32Array;

  constructor(maxBytes: number) {
    this.bits = new Int32Array(maxBytes / 128);
  }

  has(address: number): boolean {
    return (this.bits[address >>> 7] & (1 << (address >>> 2))) !== 0;
  }

  add(address: number): void {
    this.bits[address >>> 7] |= 1 << (address >>> 2);
  }

  delete(address: number): void {
    this.bits[address >>> 7] &= ~(1 << (address >>> 2));
  }
}

export class Marks {
  /** Slots that their allocator counts as live, but that the sanitizer holds and the user must not. */
  readonly held: AddressSet;
  /** Blocks with room for a guard after their end. */
  readonly guarded: AddressSet;
  /** Those of them whose guard has been written. */
  readonly armed: AddressSet;

  constructor(maxBytes: number) {
    this.held = new AddressSet(maxBytes);
    this.guarded = new AddressSet(maxBytes);
    this.armed = new AddressSet(maxBytes);
  }
}
