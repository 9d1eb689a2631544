import type { OneofCodec } from "../codecs/oneof.js";
import { ARENA, CODEC, checkLive, Facade, forJson, GUARD, INSPECT, SLOT } from "./facade.js";

export class OneofFacade extends Facade<OneofCodec> {
  get case(): string | undefined {
    if (DEBUG) checkLive(this);
    return this[CODEC].current(this[ARENA], this[SLOT])?.key;
  }

  get value(): unknown {
    if (DEBUG) checkLive(this);
    const member = this[CODEC].current(this[ARENA], this[SLOT]);
    return member?.codec.read(this[ARENA], this[SLOT] + member.offset, this[GUARD]);
  }

  set(key: string, value: unknown): void {
    if (DEBUG) checkLive(this);
    this[CODEC].set(this[ARENA], this[SLOT], key, value);
  }

  select(key: string): unknown {
    if (DEBUG) checkLive(this);
    const { codec, offset, index } = this[CODEC].member(key);
    this[CODEC].add(this[ARENA], this[SLOT], index);
    return codec.ensure(this[ARENA], this[SLOT] + offset, this[GUARD]);
  }

  clear(): void {
    if (DEBUG) checkLive(this);
    this[CODEC].clear(this[ARENA], this[SLOT]);
  }

  toJSON(): object {
    return { case: this.case, value: forJson(this.value) };
  }

  [INSPECT](): object {
    return { case: this.case, value: this.value };
  }
}
