/**
 * The insides of each pool, heap and storage, for `savableOf`. They are listed here, and have no method of their own, so
 * that only a program which saves bundles the code for it.
 */
export const insides: WeakMap<object, object> = /* @__PURE__ */ new WeakMap();
