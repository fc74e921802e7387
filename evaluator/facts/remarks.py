"""The assumptions about controllers that the summary states."""

from collections.abc import Iterator

from ..files.paths import shown
from ..kube.assumption import NEWER, Assumption
from .controller.build import Controller
from .controller.copies import path_of


def on_copies(copies: list[Controller]) -> Iterator[Assumption]:
    if not copies:
        return
    first, *others = sorted({shown(path_of(each)) for each in copies})
    which = f"{first} and {len(others)} more are generated copies" if others else f"{first} is a generated copy"
    yield Assumption(f"{which}; the source in config/ was judged instead.")


def on_version(controller: Controller) -> Iterator[Assumption]:
    component, version = controller.component, controller.running.version
    is_chart_default = not controller.container.has_own_image and "image.tag" not in controller.subject.facts
    if component and component.newest and version and version > component.newest and not is_chart_default:
        name = component.title if component.has_own_versions else component.profile.title
        text = f"{name} {version} is newer than its profile, and was judged as {component.newest}."
        yield Assumption(text, NEWER, f"{name} {version}")
