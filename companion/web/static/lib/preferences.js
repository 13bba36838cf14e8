// What is chosen for this one device, and remembered by its browser.

const chosen = { announcer: false, awake: true, sound: true, moments: true };

try {
  Object.assign(chosen, JSON.parse(localStorage.getItem("preferences") ?? "{}"));
} catch {
  // A browser that blocks storage keeps them for as long as the page is open.
}

/** @param {keyof typeof chosen} name */
export function prefers(name) {
  return chosen[name];
}

/**
 * @param {keyof typeof chosen} name
 * @param {boolean} on
 */
export function prefer(name, on) {
  chosen[name] = on;
  try {
    localStorage.setItem("preferences", JSON.stringify(chosen));
  } catch {
    // As above.
  }
}
