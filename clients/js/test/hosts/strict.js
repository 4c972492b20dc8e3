/** `object`, made to throw when asked for anything that it lacks. `optional` names may be absent. */
export function strict(name, object, optional = []) {
  return new Proxy(object, {
    get(target, key) {
      const isProbe = typeof key === "symbol" || key === "then" || key === "toJSON";
      if (key in target || isProbe || optional.includes(key)) return target[key];
      throw new Error(`The stand-in has no ${name}.${key}`);
    },
  });
}

/** Throw on a field that the real host is not known to take. */
export function only(name, fields, known) {
  const unknown = Object.keys(fields).filter((key) => !known.includes(key));
  if (unknown.length) throw new Error(`${name} does not take ${unknown}`);
  return fields;
}
