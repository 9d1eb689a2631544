import { OffheapError } from "@offheap/pool";

/** A check follows no more guards than this, so that a long chain of elements is not quadratic. */
const MAX_CHECKED = 64;

/** In the debug build: the lease or the element that a value was reached through. */
export class Guard {
  ended = false;
  /** Whether the element is still in its list, optional or oneof. */
  isHeld: () => boolean = () => true;
  readonly parent: Guard | undefined;
  private readonly root: Guard;
  private readonly name: string;

  constructor(name: string, parent?: Guard) {
    this.name = name;
    this.parent = parent;
    this.root = parent?.root ?? this;
  }

  check(): void {
    if (this.root.ended) throw this.error("was reached through a lease that has ended");
    let guard: Guard | undefined = this;
    for (let checked = 0; guard && checked < MAX_CHECKED; guard = guard.parent, checked++) {
      if (guard.ended || !guard.isHeld())
        throw this.error("has been cleared or removed from its list, optional or oneof");
    }
  }

  private error(what: string): Error {
    return new OffheapError("ERR_USE_AFTER_FREE", `${this.name}: this value ${what}. Copy out what must outlive it.`);
  }
}

/** The guards of an arena's elements, by address. */
export class Guards {
  private readonly byAddress = new Map<number, Guard>();
  private readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  root(): Guard {
    return new Guard(this.name);
  }

  of(element: number, parent: Guard | undefined): Guard {
    let guard = this.byAddress.get(element);
    if (guard === undefined || guard.parent !== parent) {
      guard = new Guard(this.name, parent);
      this.byAddress.set(element, guard);
    }
    return guard;
  }

  /** The element is being used anew, so what was reached through it stays expired. */
  renew(element: number): void {
    const guard = this.byAddress.get(element);
    if (guard) guard.ended = true;
    this.byAddress.delete(element);
  }
}
