"""What a page keeps room for, so that its panels hold their places through its reveals."""

from thetalab.lecture.document import Document
from thetalab.model.scene import PanelName, Scene


def page_scenes(document: Document) -> list[Scene]:
    """The page's scenes, unless the class has chosen other panels. The live one is first."""
    page, stage, live = document.page, document.stage, document.scene
    if page is None or stage is None or live.enlarged or live.visible_panels != stage.scene.visible_panels:
        return [live]
    return [live, *(each.scene for each in page.stages if not each.scene.enlarged)]


def places_shared(scenes: list[Scene]) -> dict[PanelName, PanelName]:
    """For each panel, the panel whose place it takes. Two that are never shown together share one."""
    shown = {scene.visible_panels for scene in scenes}
    owners: dict[PanelName, PanelName] = {}
    for name in (name for name in PanelName if any(name in each for each in shown)):
        taken = {owners[other] for each in shown if name in each for other in each if other in owners}
        owners[name] = next((owner for owner in owners.values() if owner not in taken), name)
    return owners
