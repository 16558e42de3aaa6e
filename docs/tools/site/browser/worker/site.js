// Where the worker's files come from. The page says, since a worker made from a blob has no address.

/** @type {Site} */
export const site = { address: "", canWait: true };

/** @param {string} name */
export async function fetchFile(name) {
  const response = await fetch(site.address + name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status}).`);
  return response;
}

/**
 * For Python's `import`, which cannot wait in every browser.
 * @param {string} name
 */
export function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", site.address + name, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name} could not be fetched (${request.status}).`);
  return new Uint8Array(request.response);
}
