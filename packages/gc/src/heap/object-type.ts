import { createRefWalker, type OwnedParts, type RefWalker, type Struct, struct } from "@offheap/pool";

export type Callback = (handle: number) => void;

/** What the collector knows of the objects from one call of `of`, or of raw blocks. */
export class ObjectType {
  /** Raw blocks have none. */
  readonly struct: Struct | undefined;
  readonly name: string;
  readonly mark: Callback | undefined;
  readonly finalize: Callback | undefined;
  readonly refs: RefWalker;
  /** It is set before the first object is allocated, if the struct owns something. */
  owned: OwnedParts | undefined = undefined;

  constructor(type?: Struct, mark?: Callback, finalize?: Callback) {
    this.struct = type;
    this.name = type?.name ?? "bytes";
    this.mark = mark;
    this.finalize = finalize;
    this.refs = createRefWalker(type ?? struct("bytes", {}));
  }
}
