"""Gateway API's and the snapshot CRDs, the controllers that work with them, and CRDs that are installed twice."""

import pytest
from harness import deployment
from repository import change

GATEWAY_API = "https://github.com/kubernetes-sigs/gateway-api"
RAW = "https://raw.githubusercontent.com/kubernetes-sigs/gateway-api"
SNAPSHOTTER = "https://github.com/kubernetes-csi/external-snapshotter//client/config/crd?ref="
UNSERVED, MISSING, TWICE = "crd/version-not-served", "crd/missing", "crd/installed-twice"
CORE = ("gatewayclasses", "gateways", "httproutes", "grpcroutes", "referencegrants", "tlsroutes")


def release(chart, version, values="{}", crds="CreateReplace"):
    return f"""\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {{name: {chart}}}
spec:
  chart:
    spec: {{chart: {chart}, version: {version}}}
  upgrade: {{crds: {crds}}}
  values: {values}
"""


def cilium(version):
    return release("cilium", version, "{gatewayAPI: {enabled: true}}")


def bundle(version, channel="standard"):
    return f"{GATEWAY_API}/releases/download/v{version}/{channel}-install.yaml"


def one_file(version, plural, channel="standard"):
    return f"{RAW}/v{version}/config/crd/{channel}/gateway.networking.k8s.io_{plural}.yaml"


def together(addresses, *texts, folder="."):
    files = {f"{folder}/{position}.yaml": text for position, text in enumerate(texts)}
    listed = [*addresses, *(name.rpartition("/")[2] for name in files)]
    return files | {f"{folder}/kustomization.yaml": {"resources": listed}}


def from_flux(version, path):
    return f"""\
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {{name: gateway-api}}
spec: {{url: "{GATEWAY_API}", ref: {{tag: v{version}}}}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: gateway-api}}
spec: {{path: {path}, sourceRef: {{kind: GitRepository, name: gateway-api}}}}
"""


def from_argo(version, path):
    return f"""\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: gateway-api}}
spec:
  source: {{repoURL: "{GATEWAY_API}.git", path: {path}, targetRevision: v{version}}}
  syncPolicy: {{syncOptions: [ServerSideApply=true]}}
"""


def helm_resource(chart, version, values="{}"):
    return f"""
resource "helm_release" "{chart}" {{
  name    = "{chart}"
  chart   = "{chart}"
  version = "{version}"
  values  = ["{values}"]
}}
"""


def downloads(addresses):
    listed = ", ".join(f'"{each}"' for each in addresses)
    return f"""
data "http" "crd" {{
  for_each = toset([{listed}])
  url      = each.value
}}
resource "kubectl_manifest" "crd" {{
  for_each  = data.http.crd
  yaml_body = each.value.response_body
}}
"""


def verdicts(report):
    return [each for each in report.levels("crd/") if each[0] in (UNSERVED, MISSING, TWICE)]


FORMS = {
    "release": lambda channel: together([bundle("1.5.1", channel)]),
    "files": lambda channel: together([one_file("1.5.1", plural, channel) for plural in CORE]),
    "base": lambda channel: together([f"{GATEWAY_API}/config/crd/{channel}?ref=v1.5.1".replace("/standard", "")]),
    "flux": lambda channel: {"crds.yaml": from_flux("1.5.1", f"./config/crd/{channel}")},
    "argo": lambda channel: {"crds.yaml": from_argo("1.5.1", f"config/crd/{channel}")},
    "terraform": lambda channel: {"main.tf": downloads(one_file("1.5.1", plural, channel) for plural in CORE)},
    "chart": lambda channel: {
        "crds.yaml": release(
            "gateway-crds-helm", "1.8.0", f"{{crds: {{gatewayAPI: {{enabled: true, channel: {channel}}}}}}}"
        )
    },
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("channel", "found"), [("standard", [(UNSERVED, "error")]), ("experimental", [])])
def test_the_release_and_channel_are_told_from_each_form(project, form, channel, found):
    report = project.write(FORMS[form](channel) | {"cilium.yaml": cilium("1.19.2")}).scan()
    assert (verdicts(report), report.undecided & {UNSERVED, MISSING}) == (found, set())


def traefik(version, more=""):
    return release("traefik", version, f"{{providers: {{kubernetesGateway: {{enabled: true, {more}}}}}}}", "Create")


def external_dns(source):
    return release("external-dns", "1.20.0", f"{{sources: [service, {source}]}}")


def snapshotter(version, argument):
    return deployment(f"args: [{argument}]", image=f"registry.k8s.io/sig-storage/csi-snapshotter:v{version}")


GATE = "'--feature-gates=Other=false,CSIVolumeGroupSnapshot=true'"
NLB = "{controllerConfig: {featureGates: {NLBGatewayAPI: true}}}"


@pytest.mark.parametrize(
    ("address", "consumer", "rules"),
    [
        (bundle("1.4.1"), cilium("1.19.2"), []),
        (bundle("1.4.1"), cilium("1.20.0"), [MISSING, UNSERVED]),
        (bundle("1.4.1"), release("cilium", "1.20.0"), []),
        (bundle("1.3.0"), traefik("40.2.0"), [MISSING]),
        (bundle("1.5.1"), traefik("40.2.0"), []),
        (bundle("1.5.1"), traefik("40.2.0", "experimentalChannel: true"), [MISSING]),
        (bundle("1.5.1"), external_dns("gateway-tlsroute"), [UNSERVED]),
        (bundle("1.5.1"), external_dns("gateway-httproute"), []),
        (bundle("1.3.0"), release("aws-load-balancer-controller", "3.0.0", NLB), [MISSING]),
        (bundle("1.3.0"), release("aws-load-balancer-controller", "3.0.0"), []),
        (
            bundle("1.4.1", "experimental"),
            release("gateway-helm", "1.8.3", "{crds: {enabled: false}}"),
            [MISSING, UNSERVED],
        ),
        (f"{SNAPSHOTTER}v8.2.0", snapshotter("8.4.0", GATE), [UNSERVED]),
        (f"{SNAPSHOTTER}v8.2.0", snapshotter("8.4.0", "-v=2"), []),
        (f"{SNAPSHOTTER}v8.4.0", snapshotter("8.2.0", GATE), []),
        (f"{SNAPSHOTTER}v7.0.2", snapshotter("7.0.2", "--enable-volume-group-snapshots"), [MISSING]),
        (f"{SNAPSHOTTER}v8.2.0", release("rook-ceph", "v1.15.6"), [UNSERVED]),
        (f"{SNAPSHOTTER}v8.2.0", release("rook-ceph", "v1.15.6", "{csi: {enableVolumeGroupSnapshot: false}}"), []),
        (f"{SNAPSHOTTER}v7.0.2", release("rook-ceph", "v1.17.0"), []),
    ],
    ids=lambda value: "" if isinstance(value, list) else value.rpartition("v")[2][:5].strip(),
)
def test_what_a_consumer_asks_for_follows_its_version_and_switches(project, address, consumer, rules):
    report = project.write(together([address], consumer)).scan()
    assert (sorted(verdicts(report)), report.undecided & {UNSERVED, MISSING}) == ([(r, "error") for r in rules], set())


@pytest.mark.parametrize(
    "addresses",
    [
        [],
        [one_file("1.6.1", "tlsroutes")],
        [f"{RAW}/v1.6.1/config/crd/standard/gateway.networking.k8s.io_vap_safeupgrades.yaml"],
    ],
    ids=["none", "a stray one", "no crd"],
)
def test_nothing_is_missing_where_the_set_is_not_in_view(project, addresses):
    report = project.write(together(addresses, cilium("1.20.0"))).scan()
    assert (verdicts(report), MISSING in report.undecided) == ([], False)


def test_a_chart_that_may_bring_the_rest_leaves_it_undecided(project):
    files = together([one_file("1.6.1", each) for each in CORE], cilium("1.20.0"), release("gateway-api-crds", "1.0.0"))
    report = project.write(files).scan()
    assert (verdicts(report), MISSING in report.undecided) == ([], True)


def test_the_configuration_can_say_that_the_rest_is_applied_elsewhere(project):
    project.write(together([one_file("1.6.1", each) for each in CORE], cilium("1.20.0")))
    assert verdicts(project.scan()) == [(MISSING, "error")]
    project.write({".opvitals.yaml": "version: 1\ncrdsManagedElsewhere: [gateway.networking.k8s.io]\n"})
    assert verdicts(project.scan()) == []


def test_another_clusters_set_is_not_met(project):
    files = together([bundle("1.4.1")], cilium("1.19.2"), folder="prod") | together([bundle("1.5.1")], folder="lab")
    assert verdicts(project.write(files).scan()) == []


def test_a_crds_folder_is_no_proof_of_what_the_cluster_holds(project):
    report = project.write(together([], cilium("1.19.2"), release("traefik", "40.0.0", crds="Create"))).scan()
    assert (verdicts(report), UNSERVED in report.undecided) == ([], True)


@pytest.mark.parametrize(("more", "found"), [((), [(MISSING, "warning")]), (("backendtlspolicies",), [])])
def test_a_crd_that_flux_brings_after_terraform_is_too_late(project, more, found):
    first = downloads(one_file("1.6.1", each) for each in (*CORE, *more))
    terraform = first + helm_resource("cilium", "1.20.0", "gatewayAPI: {enabled: true}")
    project.write({"tofu/main.tf": terraform, "flux/crds.yaml": from_flux("1.6.1", "./config/crd")})
    assert verdicts(project.scan()) == found


def test_a_resource_is_checked_against_the_release_at_an_address(project):
    route = "apiVersion: gateway.networking.k8s.io/v1alpha2\nkind: TLSRoute\nmetadata: {name: main}\n"
    rule = "crd/resource-version-not-served"
    assert project.write(together([bundle("1.5.1")], route)).scan().levels(rule) == [(rule, "error")]
    assert project.write(together([bundle("1.5.1", "experimental")], route)).scan().levels(rule) == []


@pytest.mark.parametrize(("old", "new", "code"), [("1.4.1", "1.5.1", 1), ("1.3.0", "1.4.1", 0), ("1.5.0", "1.5.1", 0)])
def test_a_bump_of_the_crds_blocks_if_it_drops_what_is_used(project, old, new, code):
    before, after = (together([bundle(each)], cilium("1.19.2")) for each in (old, new))
    assert change(project, before, after).code == code


@pytest.mark.parametrize(
    ("consumer", "old", "new"),
    [(release("gateway-helm", "VERSION", crds="Create"), "1.7.3", "1.8.0"), (traefik("VERSION"), "39.0.0", "40.2.0")],
    ids=["envoy", "traefik"],
)
@pytest.mark.parametrize("addresses", [[], [bundle("1.5.1", "experimental")]], ids=["left", "applied"])
def test_a_bump_that_needs_more_than_the_old_chart_bundled(project, consumer, old, new, addresses):
    before, after = (together(addresses, consumer.replace("VERSION", each)) for each in (old, new))
    assert (("crd/left-behind", "error") in change(project, before, after).levels("crd/")) == (not addresses)


@pytest.mark.parametrize(
    ("version", "crds", "found"),
    [
        ("1.4.1", "CreateReplace", [(TWICE, "warning")]),
        ("1.4.1", "Create", [(TWICE, "note")]),
        ("1.6.1", "Create", [(TWICE, "note")]),
        ("1.5.1", "CreateReplace", []),
    ],
)
def test_the_level_of_a_second_installer_follows_the_harm(project, version, crds, found):
    files = together([bundle(version, "experimental")], release("gateway-helm", "1.8.0", crds=crds))
    assert project.write(files).scan().levels(TWICE) == found


@pytest.mark.parametrize(
    ("values", "found"), [("externalSnapshotter: {enabled: true}", [(TWICE, "error")]), ("{}", [])]
)
def test_helm_refuses_a_crd_that_another_release_owns(project, values, found):
    text = helm_resource("snapshot-controller", "5.2.0") + helm_resource("csi-driver-nfs", "4.11.0", values)
    assert project.write({"main.tf": text}).scan().levels(TWICE) == found


def test_installers_in_different_clusters_are_no_rivals(project):
    files = together([bundle("1.4.1")], folder="prod") | together([], release("gateway-helm", "1.8.0"), folder="lab")
    assert project.write(files).scan().levels(TWICE) == []
