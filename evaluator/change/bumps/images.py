"""An image that a change bumps by itself, while upstream's roles grew."""

from ...facts.controller.build import Controller
from ...facts.fact import Fact, Subject
from ...facts.upgrade.images import Step, gained, is_watched, likeness, subject_of
from ...facts.upgrade.rights import Rights
from ...facts.upgrade.versions import chart_running, image_version, release_running
from ..records import Additions, Sides


def of_images(sides: Sides) -> Additions:
    rights = Rights(sides.before.found.objects), Rights(sides.after.found.objects)
    judged = {id(each.owner) for each in sides.after.subjects if each.kind == "image"}
    subjects: dict[object, Subject] = {}
    for old, new, _ in sides.pairs.controllers:
        if (
            old
            and new
            and not new.bound
            and id(new.container) not in judged
            and (subject := _bumped(old, new, *rights))
        ):
            subjects.setdefault(likeness(new, subject), subject)
    return Additions(list(subjects.values()), [])


def _bumped(old: Controller, new: Controller, before: Rights, after: Rights) -> Subject | None:
    was, now, component = image_version(old).value, image_version(new).value, new.component
    if not component or not was or not now or now.series <= was.series:
        return None
    held = after.nearby(new)
    # Roles that the change edits too were seen to, and upstream's manifests need not grant all that its chart does.
    if not held.is_complete or held.grants != before.nearby(old).grants or not (chart := chart_running(component)):
        return None
    base, target = release_running(chart, component, was), release_running(chart, component, now)
    if not base or not target or target <= base:
        return None
    step = Step(chart, base, target)
    lacks = gained(step, new, held)
    facts = {"previous": Fact(str(was)), "roles.watched": Fact(is_watched(step, lacks, component))}
    return subject_of(new, held, lacks, facts) if lacks else None
