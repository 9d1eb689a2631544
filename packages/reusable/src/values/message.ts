import type { MessageCodec } from "../codecs/message.js";
import { ARENA, CODEC, checkLive, Facade, type FacadeClass, forJson, GUARD, INSPECT, SLOT } from "./facade.js";

export class MessageFacade extends Facade<MessageCodec> {
  toJSON(): object {
    return plain(this, forJson);
  }

  [INSPECT](depth: number, options: object, inspect: (value: unknown, options: object) => string): string {
    const { name } = this[CODEC];
    return depth < 0
      ? `[${name}]`
      : `${name} ${inspect(
          plain(this, (value) => value),
          { ...options, depth },
        )}`;
  }
}

function plain(message: MessageFacade, convert: (value: unknown) => unknown): object {
  return Object.fromEntries(message[CODEC].members.map(({ key }) => [key, convert(Reflect.get(message, key))]));
}

/** Accessors that go through the codecs. The release build generates quicker ones on top. */
export function messageClass(members: MessageCodec["members"]): FacadeClass {
  class Message extends MessageFacade {}
  for (const { key, codec, offset } of members) {
    Object.defineProperty(Message.prototype, key, {
      get(this: Message): unknown {
        if (DEBUG) checkLive(this);
        return codec.read(this[ARENA], this[SLOT] + offset, this[GUARD]);
      },
      set(this: Message, value: unknown): void {
        if (DEBUG) checkLive(this);
        codec.write(this[ARENA], this[SLOT] + offset, value);
      },
    });
  }
  return Message;
}
