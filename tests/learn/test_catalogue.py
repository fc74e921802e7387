"""The learned charts that are built in."""

import pytest
from catalogue import entries
from harness import ROOT, application, deployment, helm_release

from opvitals.knowledge import learned
from opvitals.knowledge.catalogue import Catalogue
from opvitals.knowledge.conventions import matches

CATALOGUE = Catalogue()
CHARTS = [chart for profile in CATALOGUE.all() for chart in profile.charts if chart.releases]
WITH_WORKLOADS = [chart for chart in CHARTS if chart.at(None).templates]


def test_every_listed_chart_is_there_unedited_with_the_origin_of_each_release():
    for entry in entries.load():
        chart, history = (
            learned.read_own(str(ROOT / "policies" / kind / f"{entry.chart}.json")) for kind in ("charts", "releases")
        )
        assert [number for number, release in history["releases"].items() if release["from"]] == chart["releases"]


# Its cainjector runs the controller's image, which upstream mended in 1.14.1.
BROKEN_UPSTREAM = [("cert-manager", "1.14.0")]


@pytest.mark.parametrize("chart", WITH_WORKLOADS, ids=lambda chart: chart.name)
def test_the_defaults_of_each_layout_are_judged_without_an_error(project, chart):
    versions = sorted({chart.oldest, *chart.history.turning_points})[:: max(len(chart.history.turning_points) // 4, 1)]
    versions = [each for each in versions if (chart.name, str(each)) not in BROKEN_UPSTREAM]
    releases = (
        helm_release("", chart.name, version).replace("metadata: {name: ", f"metadata: {{name: v{index}-")
        for index, version in enumerate(versions)
    )
    report = project.write({"r.yaml": "---\n".join(releases)}).scan()
    assert {finding["rule"] for finding in report.findings if finding["level"] == "error"} <= {
        "resources/requests-missing"
    }
    assert report.code in (0, 1)


@pytest.mark.parametrize("chart", WITH_WORKLOADS, ids=lambda chart: chart.name)
def test_each_image_is_recognised_as_the_component_that_its_chart_predicts(chart):
    for template in chart.at(None).templates:
        name = template.container[-1] if isinstance(template.container, list) else template.container
        found = CATALOGUE.component(f"mirror.example.com/{template.image}", name, lambda t=template: t.words)
        assert found, template.image
        assert found.profile is chart.component_of(template).profile


def test_the_learner_keeps_every_curated_election_setting():
    components = {chart.component_of(template) for chart in CHARTS for template in chart.at(None).templates}
    elections = [each.at(point).election for each in components for point in (None, *each.history.turning_points)]
    spellings = [
        each for e in filter(None, elections) for each in (e.switch, *(t.spelling for t in e.timings.values()))
    ]
    names = {name for each in spellings for kind, name in each.names.items() if kind != "config"}
    assert "--leader-elect" in names
    assert [name for name in names if not matches("electionSetting", name)] == []


@pytest.mark.parametrize(
    ("chart", "role"), [("external-dns", "controller"), ("metrics-server", "server"), ("prometheus-adapter", "server")]
)
def test_roles(project, chart, role):
    release = helm_release("", chart, CATALOGUE.chart(chart).newest)
    assert project.write({"r.yaml": release}).facts()["role"] == role


def test_a_node_agent_with_its_controllers_image_gets_nothing(project):
    text = deployment("", "docker.io/velero/velero:v1.16.0", "node-agent")
    assert project.write({"a.yaml": text}).scan().of("resources/")
    assert project.write({"a.yaml": text.replace("Deployment", "DaemonSet")}).scan().findings == []


def test_only_a_chart_of_resources_runs_nothing_without_a_doubt():
    def is_silent(chart):
        layouts = (chart.at(point) for point in (None, chart.oldest, *chart.history.turning_points))
        return any(not each.unlearned and not any(map(chart.component_of, each.templates)) for each in layouts)

    silent = {chart.name for chart in CHARTS if is_silent(chart) and not matches("crdChart", chart.name)}
    assert silent <= {"ceph-csi-drivers", "flux-instance"}


@pytest.mark.parametrize(
    ("chart", "values"),
    [
        ("longhorn", {"longhornManager": {"resources": {"requests": {"cpu": "70m"}}}}),
        ("traefik", {"deployment": {"kind": "DaemonSet"}, "resources": {"requests": {"cpu": "70m"}}}),
        ("istiod", {"profile": "ambient", "pilot": {"resources": {"requests": {"cpu": "70m"}}}}),
    ],
)
def test_a_controller_of_an_unusual_form_is_judged(project, chart, values):
    assert project.write({"v.yaml": values}).facts("v.yaml", "--chart", chart)["requests.cpu"] == 0.07


@pytest.mark.parametrize(
    ("address", "is_known"),
    [("ghcr.io/rook", True), ("https://rook.github.io/charts", True), ("ghcr.io/rookie", False)],
)
def test_a_publishers_github_account_vouches_for_its_registry_and_pages(project, address, is_known):
    text = application("valuesObject: {}", "rook-ceph", "v1.20.6").replace("public.ecr.aws/karpenter", address)
    assert bool(project.write({"a.yaml": text}).inventory()["controllers"]) == is_known


def test_a_chart_is_known_at_each_of_its_publishers_and_through_a_cache_of_one(project):
    releases = []
    for chart in WITH_WORKLOADS:
        for address in (*chart.publishers, *(f"cache.example.com/{each}" for each in chart.publishers[:1])):
            text = application("valuesObject: {}", chart.name, f"{chart.newest[0] + 1}.0.0", f"c{len(releases)}")
            releases.append(text.replace("public.ecr.aws/karpenter", address))
    coverage = project.write({"a.yaml": "---\n".join(releases)}).scan().data["coverage"]
    assert {each["name"] for each in coverage} == {chart.name for chart in WITH_WORKLOADS}
    assert [each["reason"] for each in coverage if "no profile" in str(each["reason"])] == []


def test_a_file_is_bound_to_a_learned_chart_by_its_name_only_if_its_keys_fit(project):
    assert (
        project.write({"connect/values.yaml": "{bootstrapServers: kafka, plugins: [a], replicas: 2}"}).inventory()[
            "controllers"
        ]
        == []
    )
    assert project.write({"connect/values.yaml": "operator: {create: true}"}).facts()["chart"] == "connect"


@pytest.mark.parametrize(("version", "is_known"), [("2.4.1", True), ("3.1.0", False)])
def test_a_namesake_at_another_host_is_a_mirror_only_if_its_version_is_known(project, version, is_known):
    helm = "valuesObject: {operator: {create: true}, resources: {limits: {memory: 16Mi}}}"
    report = project.write(
        {
            "a.yaml": application(helm, "connect", version).replace(
                "public.ecr.aws/karpenter", "https://charts.example.com"
            )
        }
    ).scan()
    assert (bool(report.findings), "input/unseen" in report.undecided) == (is_known, not is_known)


@pytest.mark.parametrize("chart", [each for each in WITH_WORKLOADS if each.profile.crds], ids=lambda chart: chart.name)
def test_a_curated_crd_switch_has_its_default(project, chart):
    releases = [helm_release("", chart.name, version) for version in (chart.oldest, chart.newest)]
    found = [project.write({"r.yaml": release}).scan().of("crd/not-installed") for release in releases]
    assert [bool(each) for each in found] == [chart.name == "cert-manager"] * 2
