"""A game of The Curse of Vul-Kar that never ends, played from what the page is shown."""


def next_action(rng, view):
    """Cards, moves, pick-ups, falls and the answers that they need. The Hello-copter is sent away whenever it comes."""
    turn = view["turn"]
    if view["countdown"] is not None:
        return {"type": "set_copter", "here": False}
    if aboard := [colour for colour, each in view["figures"].items() if each["place"] == "aboard"]:
        return {"type": "place", "figure": aboard[0], "pose": "standing", "anyway": True}
    offered = [option["actions"][0] for prompt in view["questions"] for option in prompt["options"]]
    if offered:
        action = rng.choice(offered)
    elif not turn["card"]:
        card = {"move": rng.randint(1, 7), "embers": rng.randint(0, 1), "rotates": rng.randint(0, 1)}
        action = {"type": "play_card", "figure": turn["figure"], "card": card}
    elif turn["ends"]:
        action = {"type": "move", "figure": turn["figure"], "to": rng.choice(turn["ends"])}
    elif rng.random() < 0.2 and (
        up := [colour for colour, each in view["figures"].items() if each["space"] and not each["down"]]
    ):
        action = {"type": "fall", "figure": rng.choice(up), "by": turn["figure"]}
    elif rng.random() < 0.2 and view["island"].count("unknown"):
        action = {"type": "give", "item": rng.choice(["red", "blue"]), "giver": "island", "taker": turn["figure"]}
    else:
        action = {"type": "end_turn"}
    return action | {"anyway": True}
