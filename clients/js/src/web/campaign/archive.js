/** A campaign's file crosses the wire gzipped and in base64. */

const MAX_PACKED_BYTES = 2 ** 20 - 2 ** 10;

/** @param {Blob} file */
export async function pack(file) {
  const zipped = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await zipped.arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const problem = whyNotImportable(packed);
  if (problem) throw new Error(problem);
  return packed;
}

/** @param {string} packed */
export function unpack(packed) {
  const zipped = new Blob([Uint8Array.from(atob(packed), (char) => char.charCodeAt(0))]);
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** @param {string} packed */
export const whyNotImportable = (packed) =>
  packed.length > MAX_PACKED_BYTES &&
  "This file is too large to import. Take some of its “reports” out first.";
