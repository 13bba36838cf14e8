"""A stored match, turn by turn."""

import copy
import re
from dataclasses import dataclass, field

from companion.games.game import Json, Standing
from companion.match import effects
from companion.match.match import Match


@dataclass
class Turn:
    """`scores` and `ahead` are as the turn left them, in the order of the seats."""

    number: int
    player: str
    story: list[str] = field(default_factory=list)
    scores: list[int | None] = field(default_factory=list)
    ahead: list[bool] = field(default_factory=list)

    def close(self, standing: Standing) -> None:
        self.scores = [player.score for player in standing.players]
        self.ahead = [player.ahead for player in standing.players]


def look_back(match: Match, start: Json) -> list[Turn]:
    """Without what was undone. Secret scores stay secret until the game is over."""
    game, document = match.game, copy.deepcopy(start)
    view, house = game.view(match.state), document["setup"].get("house", {})
    if game.is_over(match.state) and house.get("secret"):
        house["secret"] = False

    def standing() -> Standing:
        return game.standing(game.view(game.state_type.model_validate(document)))

    first = standing()
    turns = [Turn(first.turn, first.player)]
    for entry in match.done:
        story, before = game.discreet(view, entry.story), document["turn"]["number"]
        effects.apply(document, entry.effects)
        if document["turn"]["number"] != before:
            after = ended = standing()
            # One entry may end a turn and begin the next, whose story starts where its player is named.
            named = re.compile(rf"(?<!\w){re.escape(after.player)}(?!\w)")
            split = next((index for index, line in enumerate(story) if named.search(line)), len(story))
            if split == 0 and story:
                effects.apply(document, effects.reverse(entry.effects))
                ended = standing()
                effects.apply(document, entry.effects)
            turns[-1].story += story[:split]
            turns[-1].close(ended)
            turns.append(Turn(after.turn, after.player))
            story = story[split:]
        turns[-1].story += story
    turns[-1].close(game.standing(view))
    return turns
