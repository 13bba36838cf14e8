"""The page on which the owner enters addresses for events, and its routes."""

from flask import Blueprint, render_template
from pydantic import Field, JsonValue

from companion.app.station import Station
from companion.games.errors import Malformed
from companion.games.game import Json, Name, Record
from companion.storage.files import parse_json, validate
from companion.storage.webhooks import Webhook, is_web_address
from companion.web.shell import body


class _Entered(Record):
    url: str = Field(max_length=2000)
    types: list[Name] = Field([], max_length=100, description="The types of event to post. With none, all of them.")
    body: dict[str, JsonValue] | str | None = Field(
        None, description="JSON, or its text, to post in the event's place."
    )


def _webhook(entered: _Entered) -> Webhook:
    url, message = entered.url.strip(), entered.body
    if not is_web_address(url := url if "://" in url else f"http://{url}"):
        raise Malformed("That is not a web address. One looks like http://wled.local/json/state.")
    if isinstance(message, str):
        message = parse_json(message.encode(), "The message") if message.strip() else None
    if not isinstance(message, dict | None):
        raise Malformed('The message must be in braces, like {"on": true}.')
    return validate(Webhook, {"url": url, "types": entered.types, "body": message}, "The address")


def webhook_routes(station: Station) -> Blueprint:
    api, webhooks = Blueprint("webhooks", __name__), station.webhooks

    @api.get("/house")
    def page() -> str:
        return render_template("form.html", title="Lights and the house", script="devices/house.js", width="narrow")

    @api.get("/api/webhooks")
    def listed() -> Json:
        """The addresses that events are posted to, each with the fault of its last post."""
        return {"webhooks": webhooks.view()}

    @api.post("/api/webhooks")
    def add() -> Json:
        """Posts events to one more address from now on."""
        webhooks.add(_webhook(body(_Entered)))
        return listed()

    @api.post("/api/webhooks/remove")
    def remove() -> Json:
        """Stops posting to an address. Send it as it is listed, without its fault."""
        webhooks.remove(_webhook(body(_Entered)))
        return listed()

    @api.post("/api/webhooks/test")
    def test() -> Json:
        """Posts a test event to an address, saved or not. `fault` is null if it was taken."""
        return {"fault": webhooks.test(_webhook(body(_Entered)))}

    return api
