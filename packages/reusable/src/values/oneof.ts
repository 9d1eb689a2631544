import type { OneofCodec } from "../codecs/oneof.js";
import type { Guard } from "../guard.js";
import { ARENA, CODEC, checkLive, Facade, forJson, GUARD, INSPECT, SLOT } from "./facade.js";

function guardOf(oneof: OneofFacade, member: OneofCodec["members"][number]): Guard {
  return oneof[CODEC].guardAt(oneof[ARENA], oneof[SLOT], member, oneof[GUARD]);
}

export class OneofFacade extends Facade<OneofCodec> {
  get case(): string | undefined {
    if (DEBUG) checkLive(this);
    return this[CODEC].current(this[ARENA], this[SLOT])?.key;
  }

  get value(): unknown {
    if (DEBUG) checkLive(this);
    const member = this[CODEC].current(this[ARENA], this[SLOT]);
    return member?.codec.read(this[ARENA], this[SLOT] + member.offset, DEBUG ? guardOf(this, member) : undefined);
  }

  set(key: string, value: unknown): void {
    if (DEBUG) checkLive(this);
    this[CODEC].set(this[ARENA], this[SLOT], key, value);
  }

  select(key: string): unknown {
    if (DEBUG) checkLive(this);
    const member = this[CODEC].member(key);
    this[CODEC].add(this[ARENA], this[SLOT], member.index);
    return member.codec.ensure(this[ARENA], this[SLOT] + member.offset, DEBUG ? guardOf(this, member) : undefined);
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
