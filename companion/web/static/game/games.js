// Finds a game's page by its name. The server's catalog says which games there are.

/** @import { GamePage } from "./types.js" */

/** @type {Record<string, string>} each game's title, by its name */
export const TITLES = Object.fromEntries(JSON.parse(document.documentElement.dataset.games ?? "[]"));

/** @type {Map<string, GamePage>} */
const loaded = new Map();

/**
 * @param {string} name
 * @returns {Promise<GamePage>}
 */
export async function loadGame(name) {
  if (!loaded.has(name)) loaded.set(name, await import(`../${name}/page.js`));
  return pageOf(name);
}

/** @param {string} name */
export function isLoaded(name) {
  return loaded.has(name);
}

/** @param {string} name of a game that has been loaded */
export function pageOf(name) {
  const page = loaded.get(name);
  if (!page) throw new Error(`The page of ${name} has not been loaded.`);
  return page;
}

/** @param {string | null | undefined} otherwise the game to take if the address names none */
export function gameInAddress(otherwise = null) {
  const [asked, names] = [new URLSearchParams(location.search).get("game") ?? "", Object.keys(TITLES)];
  return names.includes(asked) ? asked : (otherwise ?? names[0]);
}
