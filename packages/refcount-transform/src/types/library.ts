// What the transform knows about library members beyond their types. Each pattern is tested against `memberName(call)`,
// which has the form `Interface.member`. A member that is not listed may run any code and keep any argument.

/** They take an address or a value of any type, and keep neither. */
export const INSPECTS = /^(Memory|Console|StringConstructor|BooleanConstructor)\./;

/** They turn their arguments into text. */
export const PRINTS = /^(Console\.\w+|JSON\.stringify)$/;

/** They read a view, and do not keep it. */
export const READS_VIEW = /^(JSON\.stringify|\w*ArrayConstructor\.from)$/;

/** They return a typed array on the Memory itself, not a copy. */
export const RETURNS_BYTES = /^Memory\.(bytes|array)$/;

/** The methods of a typed array, by their own name, whose result uses the same bytes. */
export const SHARES_BYTES = /^(subarray|fill|sort|reverse|copyWithin|values|entries|valueOf)$/;

/** They run none of the user's code and release nothing. */
export const FREES_NOTHING =
  /^(Math\.\w+|Allocator\.view|(Array|Vector)View\.get|RefCounter\.(count|sizeOf|weak|upgrade)|Owning(Array|Map)\.(get|at|has|push|includes|indexOf))$/;

/** They allocate a block. A counter that is out of room collects cycles first, which runs destructors. */
export const ALLOCATES = /^(Allocator|RefCounter)\.(alloc|tryAlloc)$/;

/** By the callback's position among the arguments, the members that never call it after they have returned. */
export const CALLS_BACK_SYNCHRONOUSLY = [
  /^((Readonly)?(Map|Set)|\w*Array|PoolBase|OffheapMap|OwningMap)\.(forEach|map|flatMap|filter|some|every|find\w*|reduce\w*|sort|toSorted)$|^ScopeStack\.scope$|^VectorView\.sort$|^\w*Pool\w*\.forEachView$/,
  /^\w*ArrayConstructor\.from$|^String\.replace(All)?$/,
];

/** They take over a reference, and return a `Held`. */
export const HOLDS = /^(OwningContainers|SharedRefCounter)\.hold$/;

/** They count what they store and return, whatever its type is declared as. A map's key is not counted. */
export const OWNS_VALUES = /^Owning(Containers|Array|Map)\./;

/** They make an owning container. */
export const MAKES_CONTAINER = /^OwningContainers\.(cell|array|map)$/;

/** They copy the fields or elements of an argument, and count nothing. */
export const COPIES_PARTS = /^(ObjectConstructor\.(assign|values|entries|fromEntries)|\w*ArrayConstructor\.from)$/;

/** They are members of the language's own containers. */
export const JS_CONTAINERS = /^(Readonly|Weak)?(Array|Map|Set|Promise)(Constructor)?\./;

/** They run through an iterator before they return, and close it if they throw. */
export const COLLECTS = /^(\w*ArrayConstructor\.from|(Set|Map)Constructor\.)$/;
