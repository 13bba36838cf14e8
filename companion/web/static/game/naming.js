// Telling the server which card is in question. The camera knows it from then on.
import { closeSheet } from "../lib/dom.js";
import { send } from "./live.js";

/**
 * @param {number} number the card's, so that one laid meanwhile does not get its name
 * @returns {(kind: string, card: object) => Promise<boolean>}
 */
export function nameCard(number) {
  return (kind, card) => {
    closeSheet();
    return send("/api/card", { number, kind, card });
  };
}
