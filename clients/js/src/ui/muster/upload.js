/** A file, made ready to go in a command. */

import { base64 } from "../base/copy-and-save.js";

export const MAX_FILE_BYTES = 700 * 1024;

/** For what the file itself does not name. @param {File | null} file */
export const nameOfFile = (file) =>
  file?.name
    .replace(/\.\w+$/, "")
    .slice(0, 100)
    .trim() || undefined;

/** @param {Blob} file */
export async function upload(file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(
      `A roster can have ${MAX_FILE_BYTES / 1024} KiB. Copy it into a new file. A whole bestiary goes in the library, on the host page.`,
    );
  }
  return base64(file);
}
