"""Shows the game page a state of the test's own making: the server's, with a camera or a question put in."""

from companion.practice.island import layout

SIZES = {
    "tablet": {"width": 1080, "height": 740},
    "tv": {"width": 1920, "height": 1080},
    "phone": {"width": 375, "height": 664},
}
LONG_NAMES = ["Grandpa Maximilian-Alexander", "Grandpa Maximilian-Augustus", "Wilhelmina Wombwell", "Zoë", "Bo"]
COLOURS = ["red", "blue", "yellow", "green", "purple"]
QUESTION = {
    "number": 1,
    "text": "Wilhelmina Wombwell fell. Why?",
    "options": [{"label": "A marble"}, {"label": "A bump"}],
    "at": [400, 300],
    "step": 50,
}
_STREAM = """
    window.EventSource = class {
        static CLOSED = 2;
        constructor() {
            window.show = (state) => this.onmessage({ data: JSON.stringify(window.shown = state) });
            queueMicrotask(() => window.shown && show(shown));
        }
        addEventListener(_, beat) { setInterval(beat, 1000); }
        close() {}
    };
    localStorage.preferences = '{"awake": false}';
"""


def open_page(page, app, path="/"):
    page.add_init_script(_STREAM)
    page.goto(app.url + path)
    page.wait_for_function("() => window.show")


def show(page, app, watched=False, **in_match):
    state = app.ask("/api/state")
    state["match"] |= in_match
    if watched:
        state["camera"] |= {"activity": "still"}
        state["table"] |= {"calibrated": True, "sees_tokens": True, "places": ["discard"], "photo": "board"}
        state["match"] |= {"map_fits": True, "seen": {}}
    page.evaluate("(state) => show(state)", state)
    page.locator("#banner h1").wait_for()
    page.evaluate("() => document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


def crowded_curse(app, players, mapped):
    """A game under way: long names, thirty known cards, and something of everything in each player's hands."""
    figures = [COLOURS[0:4:2], COLOURS[1:4:2]] if players == 2 else [[colour] for colour in COLOURS[:players]]
    seats = [{"name": name, "figures": own} for name, own in zip(LONG_NAMES, figures, strict=False)]
    board = layout.island().model_dump(mode="json") if mapped else None
    app.ask("/api/matches", {"game": "curse", "setup": {"players": seats, "board": board}})
    signs = [{}, {"rotates": 1}, {"embers": 1}, {"cataclysm": True}, {"rotates": 1, "embers": 1}]
    for card in [{"move": move} | sign for move in range(3, 9) for sign in signs]:
        app.ask("/api/decks/curse", {"kind": "action", "card": card})
    gifts = [{"type": "begin"}, {"type": "give", "item": "heart", "giver": "island", "taker": "red"}]
    for index, own in enumerate(figures):
        to = {"giver": "island", "taker": own[0], "anyway": True}
        gifts += [{"type": "give", "item": item} | to for item in ("red", "blue", "gold", "gold")[: 4 - index % 3]]
        snapshots = layout.SNAPSHOTS * 2 if players == 2 else layout.SNAPSHOTS[: 2 if index else 3]
        gifts += [{"type": "give_snapshot", "colour": colour} | to for colour in snapshots]
    app.act(*gifts)
    for index, colour in enumerate(COLOURS[1 : 4 if players == 2 else players]):
        app.act(
            {
                "type": "place",
                "figure": colour,
                "pose": "standing",
                "space": f"shore{9 + 7 * index}" if mapped else None,
            }
        )
    app.act({"type": "play_card", "figure": "red", "card": {"move": 6, "rotates": 1, "embers": 1}})
    if mapped:
        app.act({"type": "move", "figure": "red", "to": "shore4"})
