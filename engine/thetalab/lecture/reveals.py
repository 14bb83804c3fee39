"""What is on screen after a reveal, when the class has changed the stage before it."""

from dataclasses import fields, replace

from thetalab.lecture.document import Keeps
from thetalab.model.scene import MOST_TRIES, Scene, Try

# A reveal is always laid out as it was written.
_LAYOUT = frozenset({"options", "panels", "controls", "enlarged"})
_LINE = frozenset({"run", "step"})
_FIELDS = frozenset(each.name for each in fields(Scene))


def revealed(asked: Scene, live: Scene, shown: Scene, keeps: Keeps) -> Scene:
    """The reveal's scene, with those of the class's changes that `keeps` chooses.

    `asked` is the stage before as it was written, `live` is what the class made of it, and `shown` is the
    reveal as it was written. A field that the author changed between `asked` and `shown` is the point of
    the reveal, so it is never taken from `live`.
    """
    # A θ means something else on another surface.
    same_surface = (live.hilly, live.scaled) == (shown.hilly, shown.scaled)
    if keeps is Keeps.NOTHING or live == asked or not same_surface:
        return shown
    keeps_data = keeps is Keeps.EVERYTHING and asked.problem == shown.problem
    own = {name for name in _FIELDS if getattr(asked, name) != getattr(shown, name)}
    if own & _LINE or not (keeps_data or live.through_origin == shown.through_origin):
        own |= _LINE
    names = (_FIELDS - _LAYOUT - {"tries", "views"} if keeps_data else _LINE) - own
    scene = replace(shown, **{name: getattr(live, name) for name in names})
    if scene != shown or keeps_data:
        views = live.views if keeps_data else shown.views
        scene = replace(scene, views=replace(views, camera=shown.views.camera, curve=None, history=None))
    if "tries" not in own:
        return replace(scene, tries=live.tries)
    lines = dict.fromkeys(each.line for each in (*live.tries, *shown.tries))
    return replace(scene, tries=tuple(Try(line, n) for n, line in enumerate(lines))[-MOST_TRIES:])
