"""Custom resources that are applied before their CRD can exist."""

import pytest
import yaml
from harness import block, crd, flux_kustomization, helm_release
from repository import change

STUCK, RACE = "crd/resource-before-crd", "crd/resource-races-crd"
ISSUER = "apiVersion: cert-manager.io/v1\nkind: ClusterIssuer\nmetadata: {name: own}\n"
STORE = "apiVersion: external-secrets.io/v1beta1\nkind: ClusterSecretStore\nmetadata: {name: vault}\n"
BACKUP = "apiVersion: example.com/v1\nkind: Backup\nmetadata: {name: nightly}\n"
BACKUP_CRD = yaml.safe_dump(crd())
WITH_CRDS = "values:\n  crds: {enabled: true}\n"
RELEASE = helm_release(WITH_CRDS, "cert-manager", "v1.16.2")
CONFIG = "version: 1\ncrdsManagedElsewhere: [{}]\n"


def levels(report):
    return report.levels(STUCK) + report.levels(RACE)


def verdict(project, files):
    project.write(files)
    return levels(project.scan())


def units(**specs):
    return "---\n".join(flux_kustomization(name, f"./{name}", spec) for name, spec in specs.items())


TOGETHER = {"sync.yaml": units(certs=""), "certs/release.yaml": RELEASE, "certs/issuer.yaml": ISSUER}
APART = {"certs/release.yaml": RELEASE, "issuers/issuer.yaml": ISSUER}


def test_resources_beside_their_release_are_one_finding_that_names_the_move(project):
    project.write(TOGETHER | {"certs/other.yaml": ISSUER.replace("own", "other")})
    [finding] = project.scan().of(STUCK)
    assert (finding["level"], finding["path"], finding["line"]) == ("warning", "certs/issuer.yaml", 2)
    assert "ClusterIssuer own and ClusterIssuer other" in finding["message"]
    assert "dependsOn names certs" in project.run("scan").out.replace("\n", " ")


@pytest.mark.parametrize(
    "files",
    [
        {"bootstrap/helmfile.yaml": "releases:\n- {name: cert-manager, namespace: a}\n"},
        {"bootstrap/helmfile.yaml": "releases:\n- {name: a, chart: x/cert-manager, values: [{installCRDs: true}]}\n"},
        {"crds/kustomization.yaml": "resources: [https://example.com/cert-manager/all.yaml]\n"},
        {"certs/crd.yaml": yaml.safe_dump(crd("clusterissuers.cert-manager.io", "ClusterIssuer"))},
        {"export.yaml": yaml.safe_dump(crd("clusterissuers.cert-manager.io", "ClusterIssuer", stored=["v1"]))},
        {"scripts/up.sh": "kubectl apply \\\n  -f https://example.com/cert-manager.yaml\n"},
        {"ansible/roles/a/tasks/main.yml": "- name: Install the cert-manager CRDs\n"},
        {"README.md": "```sh\nkustomize build --enable-helm infra/cert-manager | kubectl apply -f -\n```\n"},
        {".opvitals.yaml": CONFIG.format("cert-manager")},
        {".opvitals.yaml": CONFIG.format("cert-manager.io")},
        {"certs/issuer.yaml": ISSUER.replace("own", "own, labels: {kustomize.toolkit.fluxcd.io/ssa: ignore}")},
    ],
)
def test_another_way_for_the_crd_to_come_ends_the_deadlock(project, files):
    assert verdict(project, TOGETHER | files) == []


def test_a_script_that_installs_something_else_does_not_help(project):
    script = "# kubectl apply -f cert-manager.crds.yaml\nhelm install cilium cilium/cilium\necho cert-manager\n"
    assert verdict(project, TOGETHER | {"scripts/up.sh": script}) == [(STUCK, "warning")]


def test_a_readmes_prose_installs_nothing(project):
    assert verdict(project, TOGETHER | {"README.md": "Flux installs cert-manager's CRDs.\n"}) == [(STUCK, "warning")]


def test_a_subfolder_that_has_its_own_kustomization_only_has_to_be_left_out(project):
    second = flux_kustomization("issuers", "./certs/issuers", "dependsOn: [{name: certs}]\n")
    files = {"clusters/a/sync.yaml": f"{units(certs='')}---\n{second}", "certs/release.yaml": RELEASE}
    [finding] = project.write(files | {"certs/issuers/issuer.yaml": ISSUER}).scan().of(STUCK)
    assert finding["cure"].startswith("The Kustomization issuers applies the same files, so leave them out of certs.")


@pytest.mark.parametrize(("spec", "expected"), [("dependsOn: [{name: first}]\n", []), ("", [(RACE, "note")])])
def test_a_kustomization_that_it_waits_for_may_apply_the_same_release(project, spec, expected):
    sync = f"{units(certs=spec)}---\n{flux_kustomization('first', './certs/controller')}"
    files = {"sync.yaml": sync, "certs/controller/release.yaml": RELEASE, "certs/issuer.yaml": ISSUER}
    assert verdict(project, files) == expected


def test_another_clusters_release_does_not_help(project):
    files = {name: text for name, text in TOGETHER.items() if name != "sync.yaml"}
    files |= {"clusters/a/sync.yaml": units(certs=""), "clusters/b/sync.yaml": units(other="")}
    assert verdict(project, files | {"other/release.yaml": RELEASE}) == [(STUCK, "warning")]


@pytest.mark.parametrize(
    ("certs", "issuers", "expected"),
    [
        ("", "dependsOn: [{name: certs}]\n", []),
        ("", "dependsOn: [{name: out-of-view}]\n", []),
        ("", "retryInterval: 1m\n", []),
        ("", "", [(RACE, "note")]),
        ("dependsOn: [{name: issuers}]\n", "retryInterval: 1m\n", [(STUCK, "warning")]),
        ("dependsOn: [{name: issuers, readyExpr: 'true'}]\n", "retryInterval: 1m\n", []),
    ],
)
def test_the_order_of_two_kustomizations(project, certs, issuers, expected):
    assert verdict(project, APART | {"sync.yaml": units(certs=certs, issuers=issuers)}) == expected


@pytest.mark.parametrize(
    ("parent", "rule"),
    [("wait: true\n", STUCK), ("healthChecks: [{kind: Kustomization, name: issuers}]\n", STUCK), ("", RACE)],
)
def test_a_release_that_depends_on_the_parent_of_its_resources(project, parent, rule):
    files = {"sync.yaml": units(certs="dependsOn: [{name: base}]\n", base=parent), "base/ks.yaml": units(issuers="")}
    assert [found for found, _ in verdict(project, APART | files)] == [rule]


def test_a_resource_in_the_parent_of_the_kustomization_with_its_crd_file(project):
    files = {"sync.yaml": units(top=""), "top/ks.yaml": units(crds=""), "top/backup.yaml": BACKUP}
    assert verdict(project, files | {"crds/crd.yaml": BACKUP_CRD}) == [(STUCK, "warning")]


def test_two_kustomizations_that_each_need_the_others_crd(project):
    files = {"sync.yaml": units(certs="", secrets=""), "certs/release.yaml": RELEASE, "certs/store.yaml": STORE}
    files |= {"secrets/release.yaml": helm_release("", "external-secrets", "0.10.0"), "secrets/issuer.yaml": ISSUER}
    assert verdict(project, files) == [(STUCK, "warning")] * 2


def test_what_rightly_waits_for_a_stuck_kustomization_is_not_blamed(project):
    files = {"sync.yaml": units(certs="", secrets="dependsOn: [{name: certs}]\n"), "certs/release.yaml": RELEASE}
    files |= {"certs/store.yaml": STORE, "secrets/issuer.yaml": ISSUER}
    project.write(files | {"secrets/release.yaml": helm_release("", "external-secrets", "0.10.0")})
    assert [each["path"] for each in project.scan().of(STUCK)] == ["certs/store.yaml"]


def test_many_unordered_kustomizations_are_one_note(project):
    files = {"sync.yaml": units(certs="", issuers="", shop=""), "shop/issuer.yaml": ISSUER}
    assert verdict(project, APART | files) == [(RACE, "note")]
    assert "the Kustomizations issuers and shop wait for certs" in project.scan().of(RACE)[0]["message"]


def test_the_summary_of_races_names_what_is_not_waited_for(project):
    files = {"sync.yaml": units(certs="", secrets="", issuers="", shop=""), "shop/issuer.yaml": ISSUER}
    files |= {"secrets/release.yaml": helm_release("", "external-secrets", "0.10.0"), "shop/store.yaml": STORE}
    lines = project.write(APART | files).run("scan").out.splitlines()
    assert [line.partition(": ")[2] for line in lines if RACE in line] == ["certs, secrets"]


def test_clusters_that_share_a_race_are_one_note(project):
    files = {f"clusters/{name}/sync.yaml": units(certs="", issuers="") for name in "ab"}
    assert verdict(project, APART | files) == [(RACE, "note")]


@pytest.mark.parametrize(
    ("chart", "values", "is_found", "is_undecided"),
    [
        ("example-operator", "", True, False),
        ("example", "values: {installCRDs: true}\n", True, False),
        ("example", "", False, True),
        ("example-operator", "values: {installCRDs: false}\n", False, False),
        ("other-operator", "", False, False),
    ],
)
def test_a_chart_without_a_table_goes_by_its_name(project, chart, values, is_found, is_undecided):
    project.write({"sync.yaml": units(a=""), "a/release.yaml": helm_release(values, chart), "a/backup.yaml": BACKUP})
    report = project.scan()
    assert (bool(report.of(STUCK)), STUCK in report.undecided) == (is_found, is_undecided)


def test_what_flux_itself_needs_was_installed_before_it(project):
    instance = "apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: {name: flux}\n"
    files = {"sync.yaml": units(a=""), "a/release.yaml": helm_release("", "flux-operator", "0.30.0")}
    assert verdict(project, files | {"a/instance.yaml": instance}) == []


def argo(name, source, policy="{}", wave=0):
    return f"""\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {name}, annotations: {{argocd.argoproj.io/sync-wave: "{wave}"}}}}
spec:
  destination: {{name: shop}}
  syncPolicy: {policy}
  sources: [{source}]
"""


def annotated(resource, **annotations):
    data = yaml.safe_load(resource)
    data["metadata"]["annotations"] = {f"argocd.argoproj.io/{k.replace('_', '-')}": v for k, v in annotations.items()}
    return yaml.safe_dump(data)


CHART = "{repoURL: 'https://charts.jetstack.io', chart: cert-manager, targetRevision: v1.16.2, helm: {valuesObject: {installCRDs: true}}}"
SKIP = "SkipDryRunOnMissingResource=true"


@pytest.mark.parametrize(
    ("annotations", "policy", "says"),
    [
        ({}, "{}", "fails its dry run"),
        ({"sync_wave": "5"}, "{}", "fails its dry run"),
        ({"sync_options": f"Prune=false, {SKIP}", "sync_wave": "5"}, "{}", ""),
        ({}, f"{{syncOptions: [{SKIP}]}}", ""),
        ({"sync_options": SKIP, "sync_wave": "-1"}, "{}", "never reaches that wave"),
        ({"sync_options": SKIP, "sync_wave": "5", "hook": "PreSync"}, "{}", "never reaches that wave"),
        ({"hook": "Skip"}, "{}", ""),
    ],
)
def test_a_resource_beside_the_application_that_brings_its_crd(project, annotations, policy, says):
    files = {"root.yaml": argo("root", "{path: apps}", policy), "apps/certs.yaml": argo("certs", CHART)}
    project.write(files | {"apps/issuer.yaml": annotated(ISSUER, **annotations)})
    assert [says in each["message"] for each in project.scan().of(STUCK)] == ([True] if says else [])


def test_a_crd_in_the_same_application_is_in_time_in_any_wave(project):
    files = {"root.yaml": argo("root", f"{{path: apps}}, {CHART}"), "apps/issuer.yaml": ISSUER}
    files |= {"apps/backup.yaml": BACKUP, "apps/crd.yaml": annotated(BACKUP_CRD, sync_wave="9")}
    assert verdict(project, files) == []


@pytest.mark.parametrize(
    ("policy", "wave", "expected"),
    [
        ("{automated: {}}", 0, [(RACE, "note")]),
        ("{automated: {}}", 1, []),
        ("{automated: {}, retry: {limit: -1}}", 0, []),
        ("{}", 0, []),
    ],
)
def test_the_order_of_two_applications(project, policy, wave, expected):
    files = {"root.yaml": argo("root", "{path: apps}"), "apps/certs.yaml": argo("certs", CHART)}
    files |= {"apps/issuers.yaml": argo("issuers", "{path: issuers}", policy, wave), "issuers/issuer.yaml": ISSUER}
    assert verdict(project, files) == expected


@pytest.mark.parametrize(
    ("item", "is_stuck"),
    [
        (yaml.safe_load(ISSUER), True),
        (ISSUER, True),
        (ISSUER.replace("own", "own, annotations: {helm.sh/hook: post-install}"), False),
        ('{{- if .Capabilities.APIVersions.Has "cert-manager.io/v1" }}\n' + ISSUER + "{{- end }}\n", False),
        (BACKUP, False),
        (None, False),
    ],
)
def test_objects_in_the_values_of_the_chart_that_has_their_crd(project, item, is_stuck):
    values = WITH_CRDS + block(yaml.safe_dump({"extraObjects": [item]}), 2)
    found = verdict(project, {"release.yaml": helm_release(values, "cert-manager", "v1.16.2")})
    assert found == ([(STUCK, "warning")] if is_stuck else [])


UMBRELLA = {
    "certs/Chart.yaml": "apiVersion: v2\nname: certs\nversion: 1.0.0\ndependencies:\n"
    "- {name: cert-manager, version: v1.16.2, repository: 'https://charts.jetstack.io'}\n",
    "certs/values.yaml": "cert-manager: {installCRDs: true}\n",
    "certs/templates/issuer.yaml": ISSUER + "spec:\n  acme:\n    email: {{ .Values.email }}\n",
}
HELMFILE = {"helmfile.yaml": "releases:\n- {name: certs, chart: ./certs}\n"}
GUARDED = '{{- if .Capabilities.APIVersions.Has "cert-manager.io/v1" }}\n' + ISSUER + "{{- end }}\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (HELMFILE, [(STUCK, "warning")]),
        (HELMFILE | {"README.md": "```\nhelm install cert-manager ./certs\n```\n"}, [(STUCK, "warning")]),
        ({}, [(STUCK, "note")]),
        ({"app.yaml": argo("certs", "{path: certs}")}, []),
        (HELMFILE | {"certs/templates/issuer.yaml": GUARDED}, []),
    ],
)
def test_an_umbrella_chart_with_a_resource_of_its_dependency(project, files, expected):
    assert verdict(project, UMBRELLA | files) == expected


def test_a_fleet_bundle_is_one_helm_release(project):
    files = {"backups/fleet.yaml": "defaultNamespace: a\n", "backups/crd.yaml": BACKUP_CRD, "backups/one.yaml": BACKUP}
    assert verdict(project, files) == [(STUCK, "warning")]


TERRAFORM_RELEASE = """\
resource "helm_release" "certs" {
  name       = "certs"
  repository = "https://charts.jetstack.io"
  chart      = "cert-manager"
  version    = "v1.16.2"
  values     = ["installCRDs: true"]
}
"""
OBJECT = '{ apiVersion = "cert-manager.io/v1", kind = "ClusterIssuer", metadata = { name = "own" } }'


@pytest.mark.parametrize(
    ("path", "kind", "argument", "is_stuck"),
    [
        ("base/issuer.tf", "kubernetes_manifest", f"manifest = {OBJECT}", True),
        ("later/issuer.tf", "kubernetes_manifest", f"manifest = {OBJECT}", False),
        ("base/issuer.tf", "kubectl_manifest", f"yaml_body = yamlencode({OBJECT})", False),
    ],
)
def test_terraform_needs_the_crd_to_plan(project, path, kind, argument, is_stuck):
    resource = f'resource "{kind}" "issuer" {{\n  {argument}\n  depends_on = [helm_release.certs]\n}}\n'
    found = verdict(project, {"base/main.tf": TERRAFORM_RELEASE, path: resource})
    assert found == ([(STUCK, "warning")] if is_stuck else [])


def test_a_new_operator_with_its_resources_blocks_a_change(project):
    assert levels(change(project, {"notes.yaml": "a: 1\n"}, TOGETHER)) == [(STUCK, "warning")]


def test_a_resource_beside_a_release_that_was_there_does_not(project):
    before = {name: text for name, text in TOGETHER.items() if "issuer" not in name}
    report = change(project, before, TOGETHER)
    assert (levels(report), report.code) == ([(STUCK, "note")], 0)


def test_a_deadlock_that_was_there_is_not_the_changes(project):
    assert levels(change(project, TOGETHER, {"certs/a.yaml": ISSUER.replace("own", "second")})) == []


def test_a_bump_with_a_resource_of_a_kind_that_it_adds_blocks_a_change(project):
    upgrade = "apiVersion: tuppr.home-operations.com/v1alpha1\nkind: KubernetesUpgrade\nmetadata: {name: a}\n"
    before = {"sync.yaml": units(a=""), "a/release.yaml": helm_release("", "tuppr", "0.0.1")}
    after = {"a/release.yaml": helm_release("", "tuppr", "0.1.27"), "a/upgrade.yaml": upgrade}
    assert levels(change(project, before, after)) == [(STUCK, "warning")]


def test_taking_a_release_out_of_the_bootstrap_is_noted(project):
    helmfile = "releases:\n- {name: other}\n- {name: cert-manager}\n"
    after = {"helmfile.yaml": "releases:\n- {name: other}\n"}
    assert levels(change(project, TOGETHER | {"helmfile.yaml": helmfile}, after)) == [(STUCK, "note")]


def test_a_chart_that_only_bundles_another_projects_crds_brings_them(project):
    release = helm_release("values: {gatewayAPI: true}", "traefik-crds", "1.12.0")
    gateway = "apiVersion: gateway.networking.k8s.io/v1\nkind: Gateway\nmetadata: {name: web}\n"
    files = {"sync.yaml": units(edge=""), "edge/release.yaml": release, "edge/gateway.yaml": gateway}
    assert verdict(project, files) == [(STUCK, "warning")]


def test_a_script_may_name_the_product_and_not_its_chart(project):
    rule = "apiVersion: monitoring.coreos.com/v1\nkind: PrometheusRule\nmetadata: {name: own}\n"
    release = helm_release("", "kube-prometheus-stack", "70.3.0")
    files = {"sync.yaml": units(metrics=""), "metrics/release.yaml": release, "metrics/rule.yaml": rule}
    assert verdict(project, files) == [(STUCK, "warning")]
    assert verdict(project, {"bootstrap/prepare.sh": "apply_prometheus_crds\n"}) == []
