"""Proposing a map from the board's photo, and keeping the place in the questions that finish it."""

from flask import Blueprint
from pydantic import Field

from companion.calibration import proposing
from companion.calibration.questions import questions_of
from companion.calibration.record import Pixel, Strict
from companion.web.calibrate.drafts import Answer, Drafts, Revised
from companion.web.shell import Refusal, body, refusal
from vision.mapping.proposal import NoTrail


class _Examples(Revised):
    spaces: list[Pixel] = Field([], max_length=3)


class _Answered(Strict):
    answered: list[str] = Field(max_length=100)


def proposal_routes(api: Blueprint, drafts: Drafts) -> None:
    under_way: dict[str, Answer] = {}

    @api.errorhandler(NoTrail)
    def no_trail(error: NoTrail) -> Refusal:
        return refusal("no_trail", str(error), 400)

    @api.post("/map/propose")
    def propose() -> Answer:
        """Replaces the map with one found in the board's photo, helped by taps on up to three spaces."""
        sent, draft = body(_Examples), drafts.current()
        record, outline = draft.record, proposing.outline_of(draft.record)
        assert record.photo

        def tell(share: float, doing: str) -> None:
            under_way[draft.game] = {"share": share, "doing": doing}

        try:
            found = proposing.propose_board(draft.game, draft.album.image(record.photo), outline, sent.spaces, tell)
        finally:
            under_way.pop(draft.game, None)
        answer = drafts.change(lambda now, album: proposing.take_proposal(now, album, found), sent.revision)
        return answer | {"tokens": found.tokens, "guessed": found.guessed}

    @api.get("/map/propose")
    def proposal_progress() -> Answer:
        """How far the proposal of a map has come."""
        return under_way.get(drafts.current().game, {"share": None, "doing": ""})

    @api.get("/map/looks")
    def looks() -> Answer:
        """The map's spaces that have red triangles, and those that have a colour of their own."""
        draft = drafts.current()
        return proposing.seen_on_spaces(draft.record, draft.album)

    @api.post("/map/answered")
    def answered() -> Answer:
        """Says which of the questions about the map are behind the owner."""
        names = body(_Answered).answered
        asked = [question.name for question in questions_of(drafts.current().game)]
        return drafts.change(
            lambda record, _: {
                "answered": [name for name in dict.fromkeys([*(record.answered or ()), *asked]) if name in names]
            }
        )
