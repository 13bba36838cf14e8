// The page of each game.
import * as classic from "../classic/page.js";
import * as curse from "../curse/page.js";
import * as race from "../race/page.js";
import * as tinderblox from "../tinderblox/page.js";

/** @type {Record<string, import("./types.js").GamePage>} */
export const GAMES = { curse, race, classic, tinderblox };
