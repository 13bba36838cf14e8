"""The calibration pages on a real eye, whose frames the test hands in."""

from companion.calibration import Calibrations
from companion.camera import FED
from companion.practice.island import pieces
from companion.practice.island.table import PracticeTable
from companion.web.calibrate import calibration_pages
from companion.web.shell import make_shell
from hardware.cameras import check_camera
from tests.waiting import until

STANDING = {"red": "shore2", "blue": "shore12", "yellow": "shore22", "purple": "peak16"}


def middle(table, colour):
    x, y = table.figures[colour].at
    return [x, y - pieces.FIGURE_HEIGHT / 3]


class Rig:
    def __init__(self, data, eye):
        self.eye = eye
        self.eye.watch(FED, None)
        self.table = PracticeTable()
        self.game = "curse"
        self.data = data
        self.saves, self.chosen = [], []
        self.restart()

    def restart(self):
        self.calibrations = Calibrations(self.data)
        self.app = make_shell()
        self.app.register_blueprint(calibration_pages(self.eye, self.calibrations, self._choose, self._saved))
        self.client = self.app.test_client()

    def _choose(self, spec):
        check_camera(spec)
        self.chosen.append(spec)

    def _saved(self, game):
        self.saves.append(game)
        self.eye.watch(FED, self.calibrations.load(game).scene)

    def show(self, jpeg=None):
        jpeg = jpeg or self.table.photograph()
        self.eye.feed(jpeg)
        until(lambda: self.eye.latest() == jpeg)

    def stand_figures(self):
        for colour, space in STANDING.items():
            self.table.stand(colour, space)
        self.show()

    def get(self, path):
        return self.client.get(f"/api/calibration/{path}" + ("" if "?" in path else f"?game={self.game}"))

    @property
    def draft(self):
        return self.get("draft").json

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/calibration/{path}?game={self.game}", json=body)
        assert response.status_code == status, response.text
        return response.json

    def replace(self, path, status=200, **body):
        return self.post(path, status, revision=self.draft["revision"], **body)

    def upload(self, path, data, status=200):
        response = self.client.post(f"/api/calibration/{path}", data=data, content_type="application/octet-stream")
        assert response.status_code == status, response.text
        return response.json

    def photograph(self, outline, jpeg=None):
        self.show(jpeg)
        self.post("board")
        return self.replace("corners", corners=outline)

    def show_figures(self):
        self.stand_figures()
        shot = len(self.post("pieces", shows="standing")["shots"]) - 1
        return self.replace("taps", shot=shot, taps=[{"name": c, "at": middle(self.table, c)} for c in STANDING])
