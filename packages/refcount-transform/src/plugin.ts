import { createUnplugin, type UnpluginInstance } from "unplugin";
import { MARKER } from "./marker.js";
import { transformSource } from "./transform.js";

export const unplugin: UnpluginInstance<undefined, false> = createUnplugin(() => ({
  name: "offheap-refcount",
  // It needs the types, so it runs before they are stripped.
  enforce: "pre",
  transform: {
    filter: { id: /\.[cm]?tsx?(\?.*)?$/, code: MARKER },
    handler(code, id) {
      const result = transformSource(id.replace(/\?.*$/, ""), code, (file) => this.addWatchFile(file));
      return result.code === code ? undefined : { code: result.code, map: result.map };
    },
  },
}));
