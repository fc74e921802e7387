"""What a version asks of the values, the roles and the arguments that it is deployed with."""

import json
import shutil

import pytest
from harness import application, crd, deployment, helm_release, program
from idioms import RESOURCES, chart, workload
from repository import change

REFUSED, RETIRED = "upgrade/key-refused", "upgrade/key-retired"
SKEW, PERMISSION, ARGUMENT = "upgrade/image-skew", "upgrade/permission-missing", "upgrade/argument-unknown"
DNS = "registry.k8s.io/external-dns/external-dns"
SCALER = "registry.k8s.io/autoscaling/cluster-autoscaler"


def found(project, files):
    return project.write(files).scan().levels("upgrade/")


def running(image, args="[]", label=""):
    labels = f", labels: {{app.kubernetes.io/version: {label}}}" if label else ""
    return f"""\
apiVersion: apps/v1
kind: Deployment
metadata: {{name: main{labels}}}
spec:
  template:
    spec:
      serviceAccountName: main
      containers: [{{name: manager, image: "{image}", args: {args}}}]
"""


def roles(*resources):
    rules = [
        {"apiGroups": [each.split("/")[0]], "resources": [each.split("/")[1]], "verbs": ["*"]} for each in resources
    ]
    head = "apiVersion: rbac.authorization.k8s.io/v1\nmetadata: {name: main}\nkind: ClusterRole"
    binding = "roleRef: {kind: ClusterRole, name: main}\nsubjects: [{kind: ServiceAccount, name: main}]"
    return f"{head}\nrules: {json.dumps(rules)}\n---\n{head}Binding\n{binding}\n"


@pytest.mark.parametrize(
    ("values", "version", "levels"),
    [
        ("{logs: {access: {enabled: true}}}", "41.2.0", [(REFUSED, "error")]),
        ("{logs: {access: {enabled: true}}}", "37.4.0", []),
        ("{accessLog: {enabled: true}}", "40.0.0", [(REFUSED, "error")]),
        ("{ports: {mine: {port: 1, prot: TCP}}}", "41.2.0", [(REFUSED, "error")]),
        ("{ports: {mine: {port: 1, protocol: TCP}}}", "41.2.0", []),
        ("{logs: null}", "41.2.0", []),
        ("{logs: {}}", "41.2.99", []),
        ("{logs: {}}", ">=37.0.0", []),
    ],
    ids=["dropped", "still there", "too new", "any name", "allowed", "null", "a fork's version", "range"],
)
def test_a_closed_block_refuses_what_it_does_not_list(project, values, version, levels):
    assert found(project, {"a.yaml": helm_release(f"values: {values}", "traefik", version)}) == levels


@pytest.mark.parametrize("skips", [True, False])
def test_a_deployer_may_skip_the_schema(project, skips):
    skip = f"skipSchemaValidation: {str(skips).lower()}"
    argo = application(f"{skip}\nvaluesObject: {{typo: 1}}", "traefik", "41.2.0")
    files = {
        "a.yaml": argo.replace("public.ecr.aws/karpenter", "https://traefik.github.io/charts"),
        "helmfile.yaml": f"releases: [{{name: a, chart: t/traefik, version: 41.2.0, {skip}, values: [{{typo: 1}}]}}]",
    }
    assert len(found(project, files)) == (0 if skips else 2)


@pytest.mark.parametrize(("skips", "levels"), [("true", []), ("false", [(REFUSED, "error")])])
def test_flux_may_skip_the_schema(project, skips, levels):
    spec = f"install: {{disableSchemaValidation: {skips}}}\nvalues: {{typo: 1}}"
    release = helm_release(spec, "traefik", "41.2.0")
    release = release.replace("CreateReplace}", f"CreateReplace, disableSchemaValidation: {skips}}}")
    assert found(project, {"a.yaml": release}) == levels


@pytest.mark.parametrize(("version", "levels"), [("4.0.0", [(RETIRED, "note")]), ("5.0.0", [])])
def test_a_key_that_comes_back_is_no_longer_retired(project, version, levels):
    release = helm_release("values: {webhook: {enabled: true}}", "snapshot-controller", version)
    assert found(project, {"a.yaml": release}) == levels


def test_learning_finds_closed_blocks_and_keys_that_come_back(project):
    program("helm")
    uses = RESOURCES + "\nargs: [--a={{ .Values.old }}]"
    item = {"properties": {"name": {}, "again": {"$ref": "#/$defs/item"}}, "additionalProperties": False}
    loose = {"patternProperties": {"^x": {}}, "additionalProperties": False}
    schema = {"properties": {"list": {"items": {"$ref": "#/$defs/item"}}, "loose": loose}, "$defs": {"item": item}}
    files = chart({"old": "x", "a": 1}, workload(uses), version="1.0.0", folder="v1")
    files |= chart({"a": 1}, workload(RESOURCES), version="2.0.0", folder="v2")
    files |= chart(
        {"a": 1}, workload(uses), version="3.0.0", folder="v3", files={"values.schema.json": json.dumps(schema)}
    )
    project.write(files)
    for folders in (["v1", "v2"], ["v3"]):
        assert project.run("learn", *folders).code == 0
    for folder in ("v1", "v2", "v3"):
        shutil.rmtree(folder)
    values = "values: {old: y, loose: {x1: 1}, list: [{name: a}, {nmae: b}]}"
    assert found(project, {"a.yaml": helm_release(values, "widget", "2.0.0")}) == [(RETIRED, "note")]
    (finding,) = project.write({"a.yaml": helm_release(values, "widget", "3.0.0")}).scan().of("upgrade/")
    assert "refuses list[1].nmae," in finding["message"]


@pytest.mark.parametrize(
    ("old", "values", "code"),
    [("37.4.0", "{logs: {}}", 1), ("41.0.0", "{logs: {}}", 0), ("41.0.0", "{logs: {}, typo: 1}", 1)],
)
def test_a_change_answers_only_for_the_keys_that_it_gets_refused(project, old, values, code):
    before = helm_release("values: {logs: {}}", "traefik", old)
    report = change(project, {"a.yaml": before}, {"a.yaml": helm_release(f"values: {values}", "traefik", "41.2.0")})
    assert len(report.of(REFUSED)) == code


@pytest.mark.parametrize(
    ("label", "granted", "levels"),
    [("1.32.0", "/pods", [(SKEW, "warning")]), ("1.32.0", "*/*", []), ("1.34.2", "/pods", [])],
)
def test_an_image_is_compared_with_the_label_of_its_manifests(project, label, granted, levels):
    assert found(project, {"a.yaml": running(f"{SCALER}:v1.34.2", label=label), "b.yaml": roles(granted)}) == levels


def test_roles_that_are_not_in_view_yield_no_claim(project):
    assert found(project, {"a.yaml": running(f"{DNS}:v0.19.0", "[--source=service]", label="0.15.0")}) == []


@pytest.mark.parametrize(("tag", "levels"), [("v1.12.0", []), ("v1.20.0", [(SKEW, "note")])])
def test_an_image_is_compared_with_the_release_of_a_remote_base(project, tag, levels):
    base = "https://github.com/cert-manager/cert-manager/releases/download/v1.12.0/cert-manager.yaml"
    text = f"resources: [{base}]\nimages: [{{name: quay.io/jetstack/cert-manager-controller, newTag: {tag}}}]\n"
    assert found(project, {"kustomization.yaml": text}) == levels


@pytest.mark.parametrize(
    ("image", "served", "levels"),
    [
        ("source-controller:v1.6.0", "v1beta2", [(SKEW, "warning")]),
        ("source-controller:v1.6.0", "v1", []),
        ("source-controller:v1.5.0", "v1beta2", []),
        ("kustomize-controller:v1.6.0", "v1beta2", []),
    ],
)
def test_each_of_flux_is_followed_by_its_own_image(project, image, served, levels):
    definition = crd("ocirepositories.source.toolkit.fluxcd.io", "OCIRepository", versions={served: True})
    files = {"a.yaml": running(f"ghcr.io/fluxcd/{image}", label="v2.5.1"), "b.yaml": definition}
    assert found(project, files) == levels


def test_one_of_flux_is_bumped_in_its_chart(project):
    release = helm_release("values: {sourceController: {tag: v1.6.0}}", "flux2", "2.15.0")
    (finding,) = project.write({"a.yaml": release}).scan().of(SKEW)
    assert (finding["line"], "ocirepositories.source.toolkit.fluxcd.io in v1" in finding["message"]) == (9, True)


@pytest.mark.parametrize(("resource", "levels"), [("endpoints", [(PERMISSION, "error")]), ("endpointslices", [])])
def test_the_roles_in_the_values_of_a_generic_chart(project, resource, levels):
    app = {"image": {"repository": DNS, "tag": "v0.19.0"}, "args": ["--source=service"]}
    role = {"rules": [{"apiGroups": ["", "discovery.k8s.io"], "resources": [resource], "verbs": ["list", "watch"]}]}
    values = {"controllers": {"dns": {"containers": {"app": app}}}, "rbac": {"roles": {"dns": role}}}
    assert found(project, {"a.yaml": helm_release(f"values: {json.dumps(values)}", "app-template", "4.0.0")}) == levels


@pytest.mark.parametrize(
    ("tag", "granted", "levels"),
    [("v1.34.2", "/pods", [(PERMISSION, "warning")]), ("v1.34.2", "*/*", []), ("v1.32.1", "/pods", [])],
)
def test_an_image_that_a_change_bumps_without_its_roles(project, tag, granted, levels):
    before = {"a.yaml": running(f"{SCALER}:v1.32.0"), "b.yaml": roles("/pods")}
    after = {"a.yaml": running(f"{SCALER}:{tag}"), "b.yaml": roles(granted)}
    assert change(project, before, after).levels("upgrade/") == levels


def test_a_bump_is_not_blamed_for_a_permission_that_its_arguments_do_not_need(project):
    before, after = ({"a.yaml": running(f"{DNS}:{tag}", "[--source=ingress]")} for tag in ("v0.17.0", "v0.19.0"))
    assert (
        change(project, before | {"b.yaml": roles("/endpoints")}, after | {"b.yaml": roles("/endpoints")}).of(
            "upgrade/"
        )
        == []
    )


@pytest.mark.parametrize(
    ("component", "version", "gate", "level"),
    [
        ("source", "2.8.1", "DirectSourceFetch", "error"),
        ("source", "2.x", "DirectSourceFetch", "warning"),
        ("source", "2.x", "Future", None),
        ("source", "2.99.0", "Future", None),
        ("helm", "2.7.5", "DirectSourceFetch", "error"),
        ("helm", "2.8.1", "DirectSourceFetch", None),
        ("helm", "2.x", "DirectSourceFetch", None),
    ],
)
def test_a_gate_in_a_patch_of_a_flux_instance(project, component, version, gate, level):
    step = {"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": f"--feature-gates={gate}=true"}
    patch = {"target": {"kind": "Deployment", "name": f"{component}-controller"}, "patch": json.dumps([step])}
    spec = {"distribution": {"version": version}, "kustomize": {"patches": [patch]}}
    text = f"apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: {{name: flux}}\nspec: {json.dumps(spec)}\n"
    assert found(project, {"a.yaml": text}) == ([(ARGUMENT, level)] if level else [])


@pytest.mark.parametrize(("version", "levels"), [("1.14.1", []), ("1.17.0", [(ARGUMENT, "error")])])
def test_a_gate_in_a_map_of_the_values(project, version, levels):
    values = "values: {controllerConfig: {featureGates: {AGAController: false}}}"
    assert found(project, {"a.yaml": helm_release(values, "aws-load-balancer-controller", version)}) == levels


@pytest.mark.parametrize(("tag", "levels"), [("v0.18.0", []), ("v0.19.0", [(ARGUMENT, "error")]), ("latest", [])])
def test_a_flag_that_was_dropped(project, tag, levels):
    assert found(project, {"a.yaml": deployment("args: [--traefik-disable-legacy]", f"{DNS}:{tag}")}) == levels


@pytest.mark.parametrize(("tag", "levels"), [("v0.17.0", [(SKEW, "warning")]), ("0.17.0-dev", [])])
def test_a_developers_build_is_not_the_release_of_its_number(project, tag, levels):
    values = f"values: {{image: {{tag: {tag}}}}}"
    assert found(project, {"a.yaml": helm_release(values, "external-dns", "1.19.0")}) == levels


@pytest.mark.parametrize(
    ("name", "version", "tag"),
    [("cluster-autoscaler", "9.59.0", "v1.28.0"), ("aws-load-balancer-controller", "3.5.0", "v2.4.5")],
    ids=["unused verbs", "pairs that do not exist"],
)
def test_an_older_image_does_not_miss_what_upstream_only_tidied_away(project, name, version, tag):
    assert found(project, {"a.yaml": helm_release(f"values: {{image: {{tag: {tag}}}}}", name, version)}) == []
