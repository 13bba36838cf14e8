"""Rules on each look at a modern island."""

from dataclasses import replace
from functools import partial

from companion.games.game import Json
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.referee import IslandReferee
from companion.referee.learned_cards import Learner
from companion.referee.modern import account, passing, ruling, walking
from vision.island.observation import Observation

_NOT_OFF = 6.0  # a person says that a figure has walked on, which the story has just guessed to be off the island


def _belied(story: Draft[ModernState], action: Json) -> bool:
    if action["type"] not in ("move", "climb_aboard"):
        return False
    turn = story.state.turn.number
    falls = (deed.action for deed in story.deeds if deed.after.turn.number >= turn - 1 and "guess" in deed.action)
    return any((fall.get("where"), fall.get("figure")) == ("off", action["figure"]) for fall in falls)


class Referee(IslandReferee):
    """The referee of The Curse of Vul-Kar and of Race to Adventure."""

    def __init__(self, step: float, toppled_by: str, learner: Learner | None = None) -> None:
        """`toppled_by` is the likely cause when a figure fell and was stood up again at once."""
        super().__init__(step)
        self.learner = learner or Learner()
        self._shakes = toppled_by == "vibration"

    def heard(self, actions: list[Json]) -> None:
        super().heard(actions)
        for story in self.stories.all:
            for action in actions:
                account.heed(story.memory, action)
                story.surprise += _NOT_OFF * _belied(story, action)
        self.think(lambda draft: None)

    def undone(self) -> None:
        walking.leave_as_it_is(self.stories.best)

    def _marble_about(self, seen: Observation) -> bool:
        """One that the card calls for may have rolled under the thrower's arm."""
        turn = self.stories.best.state.turn
        due = turn.card and turn.card.throws and turn.moved and not self.stories.best.memory.of_turn(turn.number).marble
        return seen.marble or bool(due and seen.reaches)

    def _weigh(self, seen: Observation, meanwhile: Meanwhile) -> None:
        meanwhile = replace(meanwhile, toppled=meanwhile.toppled | passing.toppled(seen, meanwhile))
        for part, so_far in passing.parts(self.accepted, seen, meanwhile):
            self.stories.weigh(partial(ruling.read_part, seen=part, meanwhile=so_far, learner=self.learner))
            lying = {colour for colour, sighting in part.figures.items() if sighting.pose == "fallen"}
            meanwhile = replace(
                meanwhile, toppled=meanwhile.toppled - lying, before={**meanwhile.before, **part.figures}
            )
        super()._weigh(seen, meanwhile)

    def _read(self, draft: Draft[ModernState], seen: Observation, meanwhile: Meanwhile) -> None:
        ruling.read(draft, seen, meanwhile, self.learner, self._shakes)

    def _tidy(self, draft: Draft[ModernState]) -> None:
        ruling.tidy(draft, self.learner)

    def _take_as_it_is(self, seen: Observation, first: bool) -> None:
        super()._take_as_it_is(seen, first)
        memory = self.stories.best.memory
        if first:
            memory.slabs, memory.owed = account.glimpses(seen), []
