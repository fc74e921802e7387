"""Which lock a controller takes, whether its roles allow that, and who else takes it."""

import pytest
import yaml
from harness import flux_kustomization
from repository import change

FORBIDDEN = "leader-election/lock-forbidden"
SHARED = "leader-election/lock-shared"
RBAC = "rbac.authorization.k8s.io/v1"
LEASES = {"apiGroups": ["coordination.k8s.io"], "resources": ["leases"], "verbs": ["get", "create", "update"]}
CONFIG_MAPS = {"apiGroups": [""], "resources": ["configmaps"], "verbs": ["*"]}
NGINX = "registry.k8s.io/ingress-nginx/controller:v1.11.0"


def stream(*objects):
    return yaml.safe_dump_all(objects, sort_keys=False)


def thing(api_version, kind, name, namespace, **fields):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def workload(name="shop", namespace="home", args=("--leader-elect",), image="example.com/shop-operator:1.0.0", **more):
    container = {"name": "manager", "image": image, "args": list(args), **more}
    pod = {"spec": {"serviceAccountName": name, "containers": [container]}}
    return thing("apps/v1", "Deployment", name, namespace, spec={"template": pod})


def roles(account="shop", namespace="home", rules=(LEASES,), subject_namespace="home", role_namespace=None):
    subjects = [{"kind": "ServiceAccount", "name": account, "namespace": subject_namespace}]
    return (
        thing(RBAC, "Role", "lock", role_namespace or namespace, rules=list(rules)),
        thing(RBAC, "RoleBinding", "lock", namespace, roleRef={"kind": "Role", "name": "lock"}, subjects=subjects),
    )


def installation(controller, *others):
    metadata = controller["metadata"]
    return stream(thing("v1", "ServiceAccount", metadata["name"], metadata.get("namespace")), controller, *others)


def release(chart, version, values=None, name=None, namespace="home", **more):
    spec = {"chart": {"spec": {"chart": chart, "version": version}}, "values": values or {}, **more}
    return thing("helm.toolkit.fluxcd.io/v2", "HelmRelease", name or chart, namespace, spec=spec)


def told(project, rule):
    """The line that each finding is on, and its cure."""
    findings = project.scan().of(rule)
    return [(project.read(f["path"]).splitlines()[f["line"] - 1].strip(), f["cure"]) for f in findings]


def verdict(project, rule):
    report = project.scan()
    return "fail" if report.of(rule) else "undecided" if rule in report.undecided else "quiet"


def test_a_role_that_names_leases_must_have_every_verb_though_config_maps_are_allowed(project):
    lacking = LEASES | {"verbs": ["get", "create"]}
    project.write({"a.yaml": installation(workload(), *roles(rules=[CONFIG_MAPS, lacking]))})
    assert "do not let it update its Lease" in project.scan().of(FORBIDDEN)[0]["message"]
    on_config_maps = workload(args=["--leader-elect", "--leader-elect-resource-lock=configmaps"])
    project.write({"a.yaml": installation(on_config_maps, *roles(rules=[CONFIG_MAPS, lacking]))})
    assert verdict(project, FORBIDDEN) == "quiet"


def test_a_subject_in_another_namespace_is_the_line_to_edit(project):
    project.write({"a.yaml": installation(workload(), *roles(subject_namespace="old"))})
    assert told(project, FORBIDDEN) == [("namespace: old", "Set this to home.")]


def test_a_subject_that_kustomize_leaves_behind_is_cured_for_every_overlay(project):
    def base(subject_namespace):
        return installation(workload(namespace=None), *roles(namespace=None, subject_namespace=subject_namespace))

    overlays = {f"{each}/kustomization.yaml": {"resources": ["../base"], "namespace": each} for each in ("old", "new")}
    project.write(overlays | {"base/kustomization.yaml": {"resources": ["a.yaml"]}, "base/a.yaml": base("old")})
    ((line, cure),) = told(project, FORBIDDEN)
    assert (line, cure.split(",")[0]) == ("namespace: old", "Remove this line")
    project.write({"base/a.yaml": base("old").replace("  namespace: old\n", "")})
    assert verdict(project, FORBIDDEN) == "quiet"


def test_a_role_in_another_namespace_than_its_binding_is_the_line_to_edit(project):
    project.write({"a.yaml": installation(workload(), *roles(role_namespace="old"))})
    assert told(project, FORBIDDEN) == [("namespace: old", "Set this to home.")]


def test_kustomize_moves_the_role_but_not_the_flag(project):
    controller = workload(image="quay.io/jetstack/cert-manager-controller:v1.16.0", args=[])
    project.write({"a.yaml": installation(controller, *roles(namespace="kube-system"))})
    assert verdict(project, FORBIDDEN) == "quiet"
    project.write({"kustomization.yaml": {"resources": ["a.yaml"], "namespace": "certs", "namePrefix": "a-"}})
    ((_, cure),) = told(project, FORBIDDEN)
    assert cure.startswith("Set --leader-election-namespace to certs.")


def test_an_unknown_program_may_keep_its_lock_wherever_its_role_is(project):
    project.write({"a.yaml": installation(workload(), *roles(namespace="kube-system"))})
    assert verdict(project, FORBIDDEN) == "quiet"
    scaffolded = workload()
    scaffolded["metadata"]["labels"] = {"control-plane": "controller-manager"}
    project.write({"a.yaml": installation(scaffolded, *roles(namespace="kube-system"))})
    assert [line for line, _ in told(project, FORBIDDEN)] == ["namespace: kube-system"]


def test_a_lease_that_is_applied_need_not_be_created(project):
    controller = workload(args=["--leader-elect", "--leader-election-id=shop"])
    objects = (controller, *roles(rules=[LEASES | {"resourceNames": ["shop"]}]))
    assert verdict(project.write({"a.yaml": installation(*objects)}), FORBIDDEN) == "fail"
    lease = thing("coordination.k8s.io/v1", "Lease", "shop", "home")
    assert verdict(project.write({"a.yaml": installation(*objects, lease)}), FORBIDDEN) == "quiet"


ELECTING = {"recommender": {"extraArgs": {"leader-elect": True}}}


@pytest.mark.parametrize(
    ("values", "beside", "expected"),
    [
        ({}, (), "quiet"),
        (ELECTING, (), "fail"),
        (ELECTING, roles("vpa-recommender"), "fail"),
        (ELECTING, roles("vpa-recommender", "kube-system"), "quiet"),
        (ELECTING, roles("vpa-updater", "kube-system"), "fail"),
        (ELECTING | {"fullnameOverride": "sizer"}, roles("sizer-recommender", "kube-system"), "quiet"),
        (ELECTING, roles("vpa-recommender", "kube-system")[1:], "undecided"),
        (ELECTING | {"rbac": {"create": False}}, (), "quiet"),
        (ELECTING | {"serviceAccount": {"create": False}}, (), "undecided"),
        (ELECTING | {"rbac": {"extraRules": {"vpaActor": [LEASES]}}}, (), "undecided"),
    ],
)
def test_the_roles_of_a_chart_count_together_with_those_beside_it(project, values, beside, expected):
    project.write({"a.yaml": stream(release("vpa", "4.12.1", values), *beside)})
    assert verdict(project, FORBIDDEN) == expected


@pytest.mark.parametrize(("kind", "expected"), [("ClusterRole", "undecided"), ("Service", "fail")])
def test_a_post_renderer_may_mend_the_roles(project, kind, expected):
    patch = {"target": {"kind": kind}, "patch": "[{op: add, path: /rules/-, value: {}}]"}
    project.write({"a.yaml": release("vpa", "4.12.1", ELECTING, postRenderers=[{"kustomize": {"patches": [patch]}}])})
    assert verdict(project, FORBIDDEN) == expected


def test_a_chart_newer_than_we_know_may_have_gained_the_role(project):
    assert verdict(project.write({"a.yaml": release("vpa", "99.0.0", ELECTING)}), FORBIDDEN) == "quiet"


@pytest.mark.parametrize(
    ("chart", "version", "values", "cure"),
    [
        ("ingress-nginx", "4.11.0", {"controller": {"extraArgs": {"election-id": "x"}}}, "Set controller.electionID"),
        ("cert-manager", "v1.16.0", {"extraArgs": ["--leader-election-namespace=x"]}, "Set global.leaderElection.nam"),
        ("cluster-autoscaler", "9.43.0", {"extraArgs": {"leader-elect-resource-name": "x"}}, "Add a Role and a RoleB"),
        ("ingress-nginx", "4.11.0", {"controller": {"electionID": "x"}}, None),
        ("cert-manager", "v1.16.0", {"global": {"leaderElection": {"namespace": "x"}}}, None),
    ],
)
def test_an_argument_moves_the_lock_away_from_the_charts_role(project, chart, version, values, cure):
    found = told(project.write({"a.yaml": release(chart, version, values)}), FORBIDDEN)
    assert [(line[-1], text[: len(cure)]) for line, text in found] == ([("x", cure)] if cure else [])


def nginx_pair(version, first=None, second=None):
    return [release("ingress-nginx", version, each, name) for name, each in (("public", first), ("internal", second))]


SAME_ID = {"controller": {"electionID": "leader"}}


@pytest.mark.parametrize(
    ("releases", "count"),
    [
        (nginx_pair("4.0.15"), 2),
        (nginx_pair("4.3.0"), 2),
        (nginx_pair("4.4.0"), 0),
        (nginx_pair("4.0.15", SAME_ID), 0),
        (nginx_pair("4.11.0", SAME_ID, SAME_ID), 2),
        ([release("ingress-nginx", "4.0.15", namespace=each) for each in "ab"], 0),
        ([release("cert-manager", "v1.16.0", namespace=each) for each in "ab"], 4),
        ([release("aws-load-balancer-controller", "1.8.1", name=each) for each in "ab"], 2),
        ([release("cluster-autoscaler", "9.43.0", name=each) for each in "ab"], 2),
        ([release("cluster-autoscaler", "9.43.0", namespace=each) for each in "ab"], 0),
        ([release("kube-vip", "0.6.6", name=each) for each in "ab"], 2),
        ([release("kube-vip", "0.6.6", {"env": {"svc_leasename": each}}, each) for each in "ab"], 0),
        ([release("kube-vip", "0.6.6", {"env": {"vip_interface": each}}, each) for each in "ab"], 0),
        ([release("kube-vip", "0.6.6", name=each, kubeConfig={"secretRef": {"name": each}}) for each in "ab"], 0),
    ],
)
def test_releases_share_a_lock_as_written_or_by_default(project, releases, count):
    assert len(project.write({"a.yaml": stream(*releases)}).scan().of(SHARED)) == count


def argo(name, cluster="shop"):
    source = {
        "repoURL": "https://kubernetes.github.io/ingress-nginx",
        "chart": "ingress-nginx",
        "targetRevision": "4.0.15",
    }
    spec = {"destination": {"name": cluster, "namespace": "home"}, "source": source}
    return thing("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def helmfile(*names, **more):
    entry = {"namespace": "home", "chart": "ingress-nginx/ingress-nginx", "version": "4.0.15", **more}
    return {"releases": [{"name": name, **entry} for name in names]}


def terraform(*names):
    body = 'namespace = "home"\n chart = "ingress-nginx"\n version = "4.0.15"'
    return "".join(f'resource "helm_release" "{name}" {{\n name = "{name}"\n {body}\n}}\n' for name in names)


def nginx(name, ingress_class=None):
    return workload(name, image=NGINX, args=["/nginx-ingress-controller", f"--ingress-class={ingress_class or name}"])


PUBLIC, INTERNAL = nginx_pair("4.0.15")


@pytest.mark.parametrize(
    "files",
    [
        {"a/public.yaml": argo("public"), "b/internal.yaml": argo("internal")},
        {"helmfile.yaml": helmfile("public", "internal")},
        {"main.tf": terraform("public", "internal")},
        {"public.yaml": nginx("public"), "internal.yaml": nginx("internal")},
        {"public.yaml": PUBLIC, "internal.yaml": INTERNAL},
        {
            "a/release.yaml": PUBLIC,
            "b/release.yaml": INTERNAL,
            "clusters/one/a.yaml": flux_kustomization("a", "./a"),
            "clusters/one/b.yaml": flux_kustomization("b", "./b"),
        },
    ],
)
def test_a_shared_lock_is_found_in_every_form(project, files):
    assert project.write(files).scan().levels(SHARED) == [(SHARED, "warning")] * 2


@pytest.mark.parametrize(
    "files",
    [
        {"public.yaml": argo("public", "east"), "internal.yaml": argo("internal", "west")},
        {"helmfile.yaml": helmfile("nginx-dev", "nginx-prod")},
        {"helmfile.yaml": helmfile("small", "large", installed="{{ .Values.on }}")},
        {"bootstrap/helmfile.yaml": helmfile("nginx"), "apps/release.yaml": PUBLIC},
        {"one.yaml": nginx("zone-a", "shop"), "two.yaml": nginx("zone-b", "shop")},
        {"examples/public.yaml": nginx("public"), "examples/internal.yaml": nginx("internal")},
        {"values-public.yaml": SAME_ID, "values-internal.yaml": SAME_ID},
        {
            "a/release.yaml": PUBLIC,
            "b/release.yaml": INTERNAL,
            "clusters/one/a.yaml": flux_kustomization("a", "./a"),
            "clusters/two/b.yaml": flux_kustomization("b", "./b"),
        },
        {
            "base/a.yaml": nginx("shop"),
            "base/kustomization.yaml": {"resources": ["a.yaml"]},
            "east/kustomization.yaml": {"resources": ["../base"], "namePrefix": "east-"},
            "west/kustomization.yaml": {"resources": ["../base"], "namePrefix": "west-"},
        },
    ],
)
def test_copies_standbys_and_other_clusters_share_nothing(project, files):
    assert verdict(project.write(files), SHARED) == "quiet"


def test_one_that_differs_is_found_behind_many_standbys(project):
    standbys = [nginx(f"zone-{number}", "shop") for number in range(40)]
    findings = project.write({"a.yaml": stream(*standbys, nginx("other"))}).scan().of(SHARED)
    assert any("other" in each["subject"] for each in findings)


def test_shards_have_locks_of_their_own(project):
    def shard(name, *selector):
        return workload(
            name, image="ghcr.io/fluxcd/helm-controller:v1.1.0", args=["--enable-leader-election", *selector]
        )

    project.write({"a.yaml": stream(shard("main"), shard("one", "--watch-label-selector=shard=one"))})
    assert verdict(project, SHARED) == "quiet"
    project.write({"a.yaml": stream(shard("main"), shard("one", "--watch-all-namespaces=false"))})
    assert verdict(project, SHARED) == "fail"


def test_a_change_answers_for_the_lock_that_it_comes_to_share(project):
    apart, together = nginx_pair("4.11.0", SAME_ID), nginx_pair("4.11.0", SAME_ID, SAME_ID)
    report = change(project, {"public.yaml": apart[0], "internal.yaml": apart[1]}, {"internal.yaml": together[1]})
    assert {each["rule"] for each in report.findings} == {SHARED}
    together[1]["spec"]["interval"] = "1h"
    assert change(project, {}, {"internal.yaml": together[1]}).findings == []


def test_a_change_answers_for_moving_a_lock_out_of_its_role(project):
    moved = workload(args=["--leader-elect", "--leader-election-namespace=away"])
    report = change(project, {"a.yaml": installation(workload(), *roles())}, {"a.yaml": installation(moved, *roles())})
    assert report.levels(FORBIDDEN) == [(FORBIDDEN, "error")]


@pytest.mark.parametrize(
    ("args", "resource", "expected"),
    [
        ([], "pods", "quiet"),
        ([], "leases", "undecided"),
        (["--leader-election-id=shop"], "pods", "undecided"),
        (["--leader-elect=${ELECT}"], "pods", "undecided"),
        (["--leader-elect"], "pods", "fail"),
    ],
)
def test_a_lock_is_only_asked_about_if_something_suggests_an_election(project, args, resource, expected):
    rule = LEASES | {"resources": [resource], "verbs": ["get", "watch"]}
    project.write({"a.yaml": installation(workload("shop-operator", args=args), *roles("shop-operator", rules=[rule]))})
    assert verdict(project, FORBIDDEN) == expected
