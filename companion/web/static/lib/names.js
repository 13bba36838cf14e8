// Long names are cut off at their end, so those that begin alike are shortened at their beginning instead.

const IN_SIGHT = 7; // letters that show of any name, however wide they are

/**
 * @param {string[]} a
 * @param {string[]} b
 */
function shared(a, b) {
  const first = a.findIndex((letter, index) => letter.toLowerCase() !== b[index]?.toLowerCase());
  return first < 0 ? a.length : first;
}

/**
 * Beside "Grandpa Maurice", "Grandpa Max" is "G…Max".
 * @param {string} name
 * @param {string[]} everyone
 */
export function tellApart(name, everyone) {
  const letters = [...name];
  const alike = Math.max(0, ...everyone.map((other) => (other === name ? 0 : shared(letters, [...other]))));
  if (alike < IN_SIGHT || letters.length <= IN_SIGHT + 1) return name;
  const differs = Math.min(alike, letters.length - 1);
  const starts = letters.map((_, index) => (index <= differs && /[\s-]/.test(letters[index - 1] ?? "") ? index : 0));
  const word = Math.max(...starts);
  if (differs - word < 5) return `${letters[0]}…${letters.slice(word).join("")}`;
  return `${letters.slice(0, 3).join("")}…${letters.slice(differs - 2).join("")}`;
}
