"""Modules from a registry or from git, which are not in view. policies/terraform-modules.yaml describes some."""

import os
from collections.abc import Iterator

from ...hcl.parse import Block
from ...hcl.values import LIST, MAP, NOTHING, NULL, STRING, UNKNOWN, Value, listed, mapped, scalar, spread, unknown
from ...knowledge.modules import Addon, KnownModule, RemoteModules
from ...syntax.file import is_terraform
from . import helm
from .context import Context

_CHART = ("chart", "chart_name", "helm_chart", "helm_chart_name")
_VERSION = ("chart_version", "helm_chart_version")
_SWITCHES = ("enabled", "create")


def arguments(call: Block, source: str, modules: RemoteModules) -> set[str] | None:
    """Those that have to be evaluated; None if it shows no sign of deploying anything."""
    if known := modules.known(source):
        switches = {addon.switch for addon in known.addons if addon.switch in call.attributes}
        own = {addon.argument for addon in known.addons if addon.switch in switches}
        single = () if known.addons else known.arguments.values()
        return {"version", known.releases, *known.switches, *switches, *own, *single}
    if any(name in call.attributes for name in (*_CHART, *_VERSION)) or modules.may_deploy(source, call.labels[0]):
        return {*_CHART, *_SWITCHES, "values"}
    return None


def add(context: Context, modules: RemoteModules) -> None:
    body, open_body = context.instance.body, context.instance.open_body
    known = modules.known(context.instance.source)
    on = _while_on(context, known.switches if known else _SWITCHES)
    for settings in _listed_releases(body.get(known.releases), known) if known and known.releases else ():
        helm.add(context, settings)
    if not on:
        return
    if not known:
        if not _stays_in_the_cloud(on, modules):
            _unchecked(on, modules)
    elif not known.addons:
        helm.add(on, helm.Settings(_renamed(body, known), open_body and _renamed(open_body, known), body))
    else:
        for addon in known.addons:
            if body.get(addon.switch).kind != NULL and (own := _while_on(on, (addon.switch,))):
                helm.add(own, _addon(own, addon, known))


def _while_on(context: Context, switches: tuple[str, ...]) -> Context | None:
    """None if a switch is off for certain."""
    off = {name for name in switches if context.instance.body.get(name).data in (False, "false")}
    if off - context.instance.by_default:
        return None
    return context.switched_off() if off else context


def _stays_in_the_cloud(context: Context, modules: RemoteModules) -> bool:
    call = context.instance.block
    if any(name in call.attributes for name in (*_CHART, *_VERSION, "values", "providers")):
        return False
    # A module between the root and the call may configure a provider too.
    folders = {context.folder, *(os.path.dirname(path) for path in context.instance.files if is_terraform(path))}
    providers = {block.labels[0] for folder in folders for block in context.library.module(folder).blocks("provider")}
    return modules.stays_in_the_cloud(context.instance.source, providers)


def _unchecked(context: Context, modules: RemoteModules) -> None:
    body, labels = context.instance.body, context.instance.block.labels
    given = (body.get(name) for name in _CHART)
    chart = next((each.data.rpartition("/")[2] for each in given if each.kind == STRING and not each.doubt), "")
    chart = chart or modules.chart_in(context.instance.source, labels[0])
    # The address may hold a token.
    source = context.instance.source.partition("?")[0].rpartition("@")[2]
    reason = f"the module {source} is not in view, and may install {f'the chart {chart}' if chart else 'a chart'}"
    context.claim(body)
    context.unchecked("module", chart or labels[0], reason)


def _renamed(given: Value, known: KnownModule) -> Value:
    """As the arguments of a helm_release."""
    entries = {name: given.get(theirs) for name, theirs in known.arguments.items()}
    return mapped({name: value for name, value in entries.items() if value.kind != NULL}, given.mark)


def _addon(context: Context, addon: Addon, known: KnownModule) -> helm.Settings:
    body = context.instance.body
    given = body.get(addon.argument)
    mark = context.instance.block.attributes[addon.switch].mark
    wanted = body.get("version")
    version = addon.version_in(known.newest_admitted(wanted.data if wanted.kind == STRING else _ref(context)))
    defaults = {
        "name": scalar(addon.name),
        "namespace": scalar(addon.namespace),
        "chart": scalar(addon.chart, mark),
        "repository": scalar(addon.repository),
        "version": scalar(version, mark) if version else unknown("this version of the module is not known", mark),
    }
    own = [
        mapped({"name": scalar(name), "value": scalar(value, mark) if value else unknown("the module sets it", mark)})
        for name, value in addon.sets.items()
    ]

    def complete(given: Value) -> Value:
        # Settings that are not in view are taken to be for the add-on's own chart.
        kept = {"version", "values", "set", *(given.data if given.kind == MAP else ())}
        entries = {name: each for name, each in _renamed(given, known).data.items() if name in kept or not given.doubt}
        theirs = entries.get("set", NOTHING)
        more = theirs.data if theirs.kind == LIST else [spread(theirs.doubt)] if theirs.kind == UNKNOWN else []
        return mapped(defaults | entries | {"set": listed([*own, *more])}, mark)

    opened = context.instance.open_body and complete(context.instance.open_body.get(addon.argument))
    if given.kind == MAP:
        return helm.Settings(complete(given), opened, given)
    return helm.Settings(complete(given), opened, body._replace(mark=mark), (addon.argument,))


def _ref(context: Context) -> str:
    return context.instance.source.partition("?ref=")[2]


def _listed_releases(releases: Value, known: KnownModule) -> Iterator[helm.Settings]:
    for key, given in releases.data.items() if releases.kind == MAP else ():
        renamed = _renamed(given, known)
        yield helm.Settings(renamed._replace(data={"name": scalar(key), **renamed.data}), holder=given)
    if releases.doubt:
        yield helm.Settings(mapped({"name": scalar(known.releases), "chart": unknown(releases.doubt)}, releases.mark))
