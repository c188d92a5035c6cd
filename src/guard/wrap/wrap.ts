import type { StoreGuardOptions } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";
import { isLangGraphStore, langGraphMethods } from "./langgraph.ts";
import { isMem0, mem0Methods } from "./mem0.ts";
import { StoreHistory } from "./store-history.ts";

/** These neither read nor write a record. */
const HARMLESS = ["start", "stop", "setup"];

function methodsFor(store: object, options: StoreGuardOptions): object {
  if (typeof options?.file !== "string" || options.file === "")
    throw new RotbenchError("guardStore needs `file`: the store's file, or any path for a store that has none");
  // It has no `batch` of its own, and a graph would unwrap it, and the wrapper with it.
  if (store instanceof Object && Reflect.get(store, "lg_name") === "AsyncBatchedStore")
    throw new RotbenchError("guardStore cannot wrap the store that a node is given; wrap the one given to compile()");
  if (isLangGraphStore(store)) return langGraphMethods(store, new StoreHistory(options, "langgraph"));
  if (isMem0(store)) return mem0Methods(store, new StoreHistory(options, "mem0"), options.file);
  throw new RotbenchError("guardStore takes a LangGraph store, or the Memory of mem0ai/oss");
}

export function wrapStore<Store extends object>(store: Store, options: StoreGuardOptions): Store {
  const checked = methodsFor(store, options);
  return new Proxy(store, {
    get(_, name) {
      if (Object.hasOwn(checked, name)) return Reflect.get(checked, name);
      const own: unknown = Reflect.get(store, name);
      if (typeof own !== "function" || typeof name === "symbol" || name in Object.prototype) return own;
      if (HARMLESS.includes(name)) return own.bind(store);
      return () => Promise.reject(new RotbenchError(`guardStore cannot check ${name}(); call it on the store itself`));
    },
  });
}
