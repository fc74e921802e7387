"""What a sync does with a resource of an unknown kind. The rules are those of pkg/sync in Argo CD's gitops-engine.

A CRD in the same Application is never too late: it is moved to the wave of its first resource. Any other unknown kind
fails the whole sync before its first wave, unless the dry run is skipped.
"""

from ....kube.lastapplied import SYNC_OPTIONS
from ....kube.manifest import CHART_ENTRY, Manifest
from ....sources.argocd.application import ARGO_CD, is_automated
from ....sources.argocd.application import KIND as APPLICATION
from .records import DRY_RUN, RACE, WAVE, Obstacle, Provider, lineage

_SKIP_DRY_RUN = "SkipDryRunOnMissingResource=true"
_PHASES = {"PreSync": -1, "pre-install": -1, "pre-upgrade": -1, "PostSync": 1, "post-install": 1, "post-upgrade": 1}
_NOT_SYNCED = {"Skip", "SyncFail", "PreDelete", "PostDelete", "test", "test-success", "pre-delete", "post-delete"}


def obstacle(resource: Manifest, provider: Provider) -> Obstacle | None:
    application = _application_of(resource)
    if not application:
        return None
    line = [each for each in lineage(provider.carrier) if each.kind != CHART_ENTRY]
    position = next((index for index, each in enumerate(line) if each is application), None)
    if position is None:
        return _race(application, next((each for each in line if each.is_a(*APPLICATION)), None))
    # What the Application itself applies, on the way to the CRD.
    sibling = line[position - 1] if position else None
    if not sibling or sibling is provider.written or _hooks(resource) & _NOT_SYNCED:
        return None
    unit, other = f"the Application {application.name}", f"the {sibling.kind} {sibling.written_name}"
    if not _skips_the_dry_run(resource, application):
        return Obstacle(DRY_RUN, ARGO_CD, unit, other)
    ours, theirs = _step(resource), _step(sibling)
    return Obstacle(WAVE, ARGO_CD, unit, other) if ours and theirs and ours < theirs else None


def _application_of(resource: Manifest) -> Manifest | None:
    owners = (each for each in lineage(resource) if each is not resource and each.kind != CHART_ENTRY)
    owner = next(owners, None)
    return owner if owner and owner.is_a(*APPLICATION) else None


def _race(application: Manifest, other: Manifest | None) -> Obstacle | None:
    """An automated sync is tried again five times, and then not until the next commit."""
    retry = application.node.get("spec", "syncPolicy", "retry")
    if not other or not is_automated(application) or retry.present or retry.unknown:
        return None
    # Only one parent creates both at once.
    theirs = {id(each.applier): each for each in lineage(other) if each.applier}
    ours = next((each for each in lineage(application) if id(each.applier) in theirs), None)
    if not ours or not ours.applier or ours.applier.node.get("spec", "strategy").present:
        return None
    our_step, their_step = _step(ours), _step(theirs[id(ours.applier)])
    if not our_step or not their_step or our_step > their_step:
        return None
    return Obstacle(RACE, ARGO_CD, f"the Application {application.name}", other.name)


def _skips_the_dry_run(resource: Manifest, application: Manifest) -> bool:
    own = resource.annotation(SYNC_OPTIONS)
    shared = application.node.get("spec", "syncPolicy", "syncOptions")
    options = [*own.text.split(","), *(each.text for each in shared.elements())]
    return bool(own.unknown or shared.doubt()) or _SKIP_DRY_RUN in map(str.strip, options)


def _hooks(manifest: Manifest) -> set[str]:
    text = manifest.annotation("argocd.argoproj.io/hook").text or manifest.annotation("helm.sh/hook").text
    return {each.strip() for each in text.split(",")}


def _step(manifest: Manifest) -> tuple[int, int] | None:
    """Its phase and wave. None if they are not known."""
    wave = manifest.annotation("argocd.argoproj.io/sync-wave")
    wave = wave if wave.present or wave.unknown else manifest.annotation("helm.sh/hook-weight")
    if wave.unknown:
        return None
    phase = min(_PHASES.get(hook, 0) for hook in _hooks(manifest))
    try:
        return phase, int(wave.text)
    except ValueError:
        return phase, 0
