"""The skew rules for products whose CRDs are known only from the tables of their charts."""

import pytest
import yaml
from harness import application, crd, deployment, flux_kustomization, helm_release

TRAEFIK_CRDS = (
    "https://raw.githubusercontent.com/traefik/traefik-helm-chart/v{}/traefik/crds/traefik.io_middlewares.yaml"
)


def traefik(version, helm="releaseName: traefik"):
    return application(helm, "traefik", version).replace("public.ecr.aws/karpenter", "https://traefik.github.io/charts")


def resource(api_version, kind, spec=None):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec or {}}


def middleware(group="traefik.io", **spec):
    return resource(f"{group}/v1alpha1", "Middleware", spec)


@pytest.mark.parametrize(
    ("crds", "expected"),
    [
        ("0.36.0", [("crd/older-than-controller", "warning")]),
        ("0.38.1", []),
        ("25.8.4", [("crd/newer-than-controller", "note")]),
    ],
)
def test_a_separate_crd_chart_is_dated_by_its_schemas(project, crds, expected):
    project.write({"crds.yaml": helm_release("", "mariadb-operator-crds", crds)})
    assert project.write({"op.yaml": helm_release("", "mariadb-operator", "0.38.1")}).scan().levels("crd/") == expected


@pytest.mark.parametrize(("tag", "rules"), [("28.0.0", ["crd/older-than-controller"]), ("34.0.0", [])])
def test_an_address_in_the_charts_repository_is_dated_by_its_tag(project, tag, rules):
    kustomization = {"resources": ["traefik.yaml", TRAEFIK_CRDS.format(tag)]}
    project.write({"kustomization.yaml": kustomization, "traefik.yaml": traefik("34.0.0", "skipCrds: true")})
    assert [finding["rule"] for finding in project.scan().of("crd/")] == rules


@pytest.mark.parametrize(
    ("address", "rules"),
    [
        ("grafana/grafana-operator/config/crd?ref=v5.9.0", ["crd/older-than-controller"]),
        ("grafana/grafana-operator/config/crd?ref=v5.20.0", []),
        ("grafana/grafana-operator/config/crd?ref=master", ["crd/moving-source"]),
        ("grafana/grafana-operator/config/crd?ref=v0.1.0", []),
        ("grafana/tempo-operator/config/crd?ref=v5.9.0", []),
    ],
)
def test_an_address_in_the_products_repository(project, address, rules):
    project.write({"kustomization.yaml": {"resources": ["operator.yaml", f"https://github.com/{address}"]}})
    report = project.write({"operator.yaml": deployment(image="ghcr.io/grafana/grafana-operator:v5.20.0")}).scan()
    assert [finding["rule"] for finding in report.of("crd/")] == rules


def test_a_watched_crd_that_the_export_lacks_is_a_warning(project):
    export = crd("middlewares.traefik.io", "Middleware", {"v1alpha1": True}, stored=["v1alpha1"])
    project.write({"t.yaml": deployment(image="traefik:v3.3.1", name="traefik"), "export.yaml": export})
    (finding,) = project.scan().of("crd/")
    assert (finding["rule"], finding["level"]) == ("crd/missing", "warning")
    assert "ingressroutes.traefik.io" in finding["message"]
    assert "hub.traefik.io" not in finding["message"]


def test_a_stored_version_that_the_chart_drops(project):
    export = crd("middlewares.traefik.io", "Middleware", {"v1alpha0": True}, stored=["v1alpha0"])
    report = project.write({"t.yaml": traefik("34.0.0"), "export.yaml": export}).scan()
    assert report.levels("crd/") == [("crd/stored-version-dropped", "error")]


def test_an_operators_own_crds_are_not_dated(project):
    source = crd("middlewares.traefik.io", "Middleware", {"v1alpha1": True})
    project.write({"config/manager/t.yaml": deployment(image="traefik:v3.3.1"), "config/crd/bases/m.yaml": source})
    assert project.scan().of("crd/") == []


@pytest.mark.parametrize(
    ("version", "says"), [("26.0.0", "comes with 26.1.0"), ("26.1.0", None), ("26.x", None), ("99.0.0", None)]
)
def test_a_field_that_a_later_release_brings(project, version, says):
    report = project.write({"t.yaml": traefik(version), "m.yaml": middleware(ipAllowList={"sourceRange": []})}).scan()
    assert [says in finding["message"] for finding in report.of("crd/")] == [True] * bool(says)


def test_a_field_inside_a_list_is_found_at_its_line(project):
    route = resource("traefik.io/v1alpha1", "IngressRoute", {"routes": [{"match": "a"}, {"syntax": "v3"}]})
    (finding,) = project.write({"t.yaml": traefik("27.0.0"), "r.yaml": route}).scan().of("crd/")
    assert "sets spec.routes[1].syntax," in finding["message"]
    assert "syntax" in project.read("r.yaml").splitlines()[finding["line"] - 1]


@pytest.mark.parametrize(("version", "count"), [("1.13.0", 1), ("1.16.0", 0)])
def test_a_fingerprint_table_has_fields_too(project, version, count):
    project.write({"c.yaml": helm_release("values: {installCRDs: true}", "cert-manager", version)})
    report = project.write({"r.yaml": resource("cert-manager.io/v1", "Certificate", {"otherNames": []})}).scan()
    assert report.levels("crd/") == [("crd/resource-field-unknown", "warning")] * count


@pytest.mark.parametrize(("tag", "levels"), [("v3.3.1", ["warning"]), ("v2.11.30", []), ("v2.5.0", [])])
def test_the_controller_decides_even_where_the_old_crd_was_left_behind(project, tag, levels):
    left = crd("middlewares.traefik.containo.us", "Middleware", {"v1alpha1": True}, stored=["v1alpha1"])
    project.write({"t.yaml": deployment(image=f"traefik:{tag}"), "m.yaml": middleware("traefik.containo.us")})
    findings = project.write({"export.yaml": left}).scan().of("crd/resource")
    assert [finding["level"] for finding in findings] == levels


def test_each_cluster_has_its_own_release(project):
    for cluster, version in (("old", "27.0.2"), ("new", "34.0.0")):
        project.write({f"{cluster}/t.yaml": traefik(version), f"{cluster}/m.yaml": middleware("traefik.containo.us")})
    assert [finding["path"] for finding in project.scan().of("crd/")] == ["new/m.yaml"]


@pytest.mark.parametrize(
    ("api_version", "kind", "levels"),
    [
        ("certmanager.k8s.io/v1alpha1", "Certificate", ["warning"]),
        ("acme.cert-manager.io/v1", "ClusterIssuer", ["error"]),
        ("networking.internal.knative.dev/v1alpha1", "Certificate", []),
        ("cert-manager.io/v1", "Certificate", []),
    ],
)
def test_only_a_products_own_groups_count(project, api_version, kind, levels):
    project.write({"c.yaml": helm_release("values: {installCRDs: true}", "cert-manager", "1.16.0")})
    findings = project.write({"r.yaml": resource(api_version, kind)}).scan().of("crd/")
    assert [finding["level"] for finding in findings] == levels


@pytest.mark.parametrize(("tag", "count"), [("v2.5.1", 1), ("v2.6.4", 0)])
def test_flux_that_upgrades_itself_has_the_crds_of_its_artifact(project, tag, count):
    source = resource("source.toolkit.fluxcd.io/v1", "OCIRepository", {"url": "oci://ghcr.io/fluxcd/flux-manifests"})
    source["spec"]["ref"] = {"tag": tag}
    itself = flux_kustomization("flux", "./").replace("GitRepository, name: flux-system", "OCIRepository, name: a")
    bootstrap = {"resources": ["github.com/fluxcd/flux2/manifests/install?ref=v2.5.1"]}
    project.write({"flux/source.yaml": source, "flux/flux.yaml": itself, "bootstrap/kustomization.yaml": bootstrap})
    assert project.scan().levels("crd/") == [("crd/resource-version-not-served", "error")] * count


@pytest.mark.parametrize(("folder", "rules"), [("karpenter", []), ("other", ["crd/not-upgraded"])])
def test_a_chart_whose_output_is_committed_beside_it_is_not_installed_by_helm(project, folder, rules):
    dependency = {"name": "karpenter", "version": "1.8.0", "repository": "oci://public.ecr.aws/karpenter"}
    chart = {"apiVersion": "v2", "name": "pin", "version": "0.1.0", "dependencies": [dependency]}
    files = {"karpenter/Chart.yaml": chart, f"{folder}/kustomization.yaml": {"resources": ["crd.yaml", "pods.yaml"]}}
    rendered = yaml.safe_dump(crd("nodepools.karpenter.sh", "NodePool"))
    files[f"{folder}/crd.yaml"] = f"# Source: karpenter/crds/nodepools.yaml\n{rendered}"
    files[f"{folder}/pods.yaml"] = deployment(image="public.ecr.aws/karpenter/controller:1.8.0")
    files["sync.yaml"] = flux_kustomization("karpenter", f"./{folder}")
    assert [finding["rule"] for finding in project.write(files).scan().of("crd/not-upgraded")] == rules


def test_argo_cd_may_deploy_a_chart_that_nothing_in_view_does(project):
    dependency = {"name": "karpenter", "version": "1.8.0", "repository": "oci://public.ecr.aws/karpenter"}
    chart = {"apiVersion": "v2", "name": "pin", "version": "0.1.0", "dependencies": [dependency]}
    report = project.write({"karpenter/Chart.yaml": chart, "traefik.yaml": traefik("34.0.0")}).scan()
    assert (report.of("crd/not-upgraded"), "crd/not-upgraded" in report.undecided) == ([], True)


def test_metadata_is_known_to_a_release_whose_schema_does_not_list_it(project):
    files = {"operator.yaml": helm_release("", "postgres-operator", "1.15.1")}
    files["database.yaml"] = resource("acid.zalan.do/v1", "postgresql", {"teamId": "a"})
    assert project.write(files).scan().of("crd/resource-") == []


def test_an_old_group_without_a_release_in_view_is_one_note(project):
    project.write({f"{name}.yaml": middleware("traefik.containo.us") for name in "abc"})
    [finding] = project.scan().of("crd/")
    assert (finding["level"], finding["path"]) == ("note", "a.yaml")
    assert "2 more in that group" in finding["message"]


@pytest.mark.parametrize(("folder", "levels"), [("docs/tutorial", ["error"]), ("config/samples", [])])
def test_a_manuals_crd_judges_only_the_manual(project, folder, levels):
    project.write({"docs/tutorial/crd.yaml": crd(), f"{folder}/backup.yaml": resource("example.com/v9", "Backup")})
    assert [finding["level"] for finding in project.scan().of("crd/")] == levels


@pytest.mark.parametrize(("chart", "is_missing"), [("mariadb-operator-crds", False), ("other-crds", True)])
def test_a_crd_chart_that_only_a_template_deploys_leaves_doubt(project, chart, is_missing):
    template = "{{- if .Values.on }}\n" + application("releaseName: crds", chart, "25.8.4") + "{{- end }}\n"
    files = {"apps/Chart.yaml": {"apiVersion": "v2", "name": "apps", "version": "1.0.0"}}
    files["apps/templates/crds.yaml"] = template
    files["op.yaml"] = helm_release("values: {crds: {enabled: false}}\n", "mariadb-operator", "25.8.4")
    report = project.write(files).scan()
    assert (bool(report.of("crd/not-installed")), "crd/not-installed" in report.undecided) == (
        is_missing,
        not is_missing,
    )


@pytest.mark.parametrize(("first", "rules"), [("skipCrds: false", []), ("skipCrds: true", ["crd/not-installed"] * 2)])
def test_a_second_release_may_leave_the_crds_to_the_first(project, first, rules):
    second = traefik("34.0.0", "skipCrds: true").replace("name: ", "name: second-", 1)
    project.write({"apps.yaml": f"{traefik('34.0.0', first)}---\n{second}"})
    assert [finding["rule"] for finding in project.scan().of("crd/")] == rules
