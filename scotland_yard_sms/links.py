"""Where a game's pages are. The key in each path is all that guards it."""

from scotland_yard_sms.rules.views import View


def map_path(view: View) -> str:
    return f"/m/{view.game}/{view.link}"


def kit_path(view: View) -> str:
    return f"/k/{view.game}/{view.kit}/kit.pdf"


def replay_path(view: View) -> str | None:
    return f"/r/{view.game}/{view.replay}" if view.replay else None
