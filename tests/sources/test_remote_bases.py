"""Remote bases, the products that they may be, and the patches on them."""

import pytest
import yaml
from harness import MEMORY_SIZES, ROOT, deployment

ARGO = "https://raw.githubusercontent.com/argoproj/argo-cd/v3.0.0/manifests/install.yaml"
OURS = "https://github.com/example/backup/config/default?ref=v1.4.0"
TINY = {"resources": {"requests": {"cpu": "1m"}}}
SIZED = {"resources": {"requests": {"cpu": 1, "memory": "1Gi"}}}
FIRST = "/spec/template/spec/containers/0"
PRODUCTS = yaml.safe_load((ROOT / "policies/published-manifests.yaml").read_text())["products"]


def merge(fields, name="backup-controller-manager", container="manager", kind="Deployment"):
    spec = {"template": {"spec": {"containers": [{"name": container, **fields}]}}}
    return {"patch": yaml.safe_dump({"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})}


def operation(path, value, op="add", **target):
    target = {"kind": "Deployment"} | (target or {"name": "backup-controller-manager"})
    return {"patch": yaml.safe_dump([{"op": op, "path": path, "value": value}]), "target": target}


def based_on(project, url, *patches, **more):
    return project.write({"kustomization.yaml": {"resources": [url], "patches": list(patches), **more}})


def warnings(project):
    return [each.split()[0] for each in project.scan().problems]


def known(project):
    controllers = project.inventory()["controllers"]
    return [each["facts"] | dict.fromkeys(each["unknown"], "unknown") for each in controllers]


@pytest.mark.parametrize(
    "url",
    [
        ARGO,
        "https://raw.githubusercontent.com/argoproj/argo-cd/refs/tags/v3.0.0/manifests/ha/install.yaml",
        "https://github.com/argoproj/argo-cd/raw/v3.0.0/manifests/install.yaml",
        "github.com/argoproj/argo-cd//manifests/cluster-install?ref=v3.0.0",
        "https://github.com/argoproj/argo-cd/manifests/core-install/?timeout=90&version=v3.0.0",
        "git@github.com:argoproj/argo-cd.git/manifests/cluster-install?ref=v3.0.0",
        "ssh://git@github.com/argoproj/argo-cd.git//manifests/cluster-install?ref=v3.0.0",
    ],
)
def test_each_form_of_address_gives_the_product_and_its_version(project, url):
    assert {(each["product"], each["version"]) for each in known(based_on(project, url))} == {("argo-cd", "3.0.0")}


@pytest.mark.parametrize("name", [name for name, product in PRODUCTS.items() if "workloads" in product])
def test_every_published_workload_is_one_that_its_profile_knows(project, name):
    product = PRODUCTS[name]
    manifest, tag = product["manifests"][0], product.get("newest", product["oldest"])
    ref = f"{product.get('tagPrefix', '')}v{tag}"
    if "assets" in manifest:
        end = f"releases/download/{ref}/{manifest['assets'][0].replace('*', tag)}"
    else:
        end = f"{manifest['paths'][0].replace('*', '')}?ref={ref}"
    facts = known(based_on(project, f"https://github.com/{product['repositories'][0]}/{end}"))
    assert facts and {each["product"] for each in facts} == {name}
    assert all((each["limits.cpu"] != "unknown") == ("newest" in product) for each in facts)


@pytest.mark.parametrize("ref", ["stable", "v99.0.0", "v3.0.0-rc1"])
def test_resources_are_claimed_only_for_a_release_that_was_read(project, ref):
    facts = known(based_on(project, ARGO.replace("v3.0.0", ref)))
    assert {(each["product"], each["requests.cpu"]) for each in facts} == {("argo-cd", "unknown")}
    assert warnings(project) == []


@pytest.mark.parametrize("url", [ARGO.replace("argoproj", "someone"), ARGO.replace("v3.0.0", "v1.8.0")])
def test_a_fork_or_an_ancient_release_is_only_a_remote_base(project, url):
    assert known(based_on(project, url)) == []
    assert project.scan("--strict").code == 1


def test_a_default_is_reported_at_the_address_until_a_patch_cures_it(project):
    url = "https://github.com/argoproj/argo-rollouts/releases/download/v1.8.0/install.yaml"
    (finding,) = based_on(project, url).scan().findings
    assert (finding["rule"], finding["line"]) == ("resources/requests-missing", 2)
    assert "In a patch, set resources.requests.cpu" in project.run("scan").out
    before = project.read("kustomization.yaml")
    project.run("fix")
    assert project.read("kustomization.yaml") == before
    assert warnings(based_on(project, url, merge(SIZED, "argo-rollouts", "argo-rollouts"))) == []


@pytest.mark.parametrize("target", [{"name": "argo-rollouts"}, {"labelSelector": "tier=control"}])
def test_a_workload_that_a_patch_may_delete_is_not_blamed(project, target):
    deletion = {"patch": "{$patch: delete, kind: Deployment, metadata: {name: any}}", "target": target}
    url = "https://github.com/argoproj/argo-rollouts/releases/download/v1.8.0/install.yaml"
    assert warnings(based_on(project, url, deletion)) == []


def test_an_image_of_another_release_meets_the_crds_of_the_base(project):
    assert not based_on(project, ARGO).scan().of("crd/")
    images = [{"name": "quay.io/argoproj/argocd", "newTag": "v3.2.0"}]
    assert "crd/older-than-controller" in warnings(based_on(project, ARGO, images=images))


def test_a_product_under_another_image_name_is_still_a_controller(project):
    images = [{"name": "quay.io/argoproj/argocd", "newName": "example.com/delivery"}]
    assert len(known(based_on(project, ARGO, images=images))) == 5


@pytest.mark.parametrize(
    "patch",
    [
        merge(TINY),
        merge(TINY, "backup-operator", "backup"),
        merge(TINY, "crossplane", "crossplane"),
        merge(TINY, "argocd-application-controller", "argocd-application-controller", "StatefulSet"),
        operation(f"{FIRST}/resources/requests/cpu", "1m", "replace"),
        operation(f"{FIRST}/resources/requests/cpu", "1m", name=".*-controller-manager"),
        operation(f"{FIRST}/resources/requests/cpu", "1m", labelSelector="control-plane=controller-manager"),
    ],
)
def test_what_a_patch_writes_is_known_and_the_rest_is_not(project, patch):
    assert warnings(based_on(project, OURS, patch)) == ["resources/requests-too-small"]
    (facts,) = known(project)
    assert [facts[name] for name in ("requests.memory", "limits.cpu", "liveness.present")] == ["unknown"] * 3


@pytest.mark.parametrize(
    "patch",
    [
        merge(TINY, "shop", "shop"),
        merge(TINY, "unifi-controller", "unifi-controller"),
        merge(TINY, container="kube-rbac-proxy"),
        merge(TINY | {"image": "example.com/operator:1"}, "console", "console"),
        operation("/spec/template/spec/containers/1/resources/requests/cpu", "1m"),
    ],
)
def test_applications_and_sidecars_stay_quiet(project, patch):
    assert known(based_on(project, OURS, patch)) == []


def test_a_patch_that_finds_its_workload_in_view_reveals_no_other(project):
    project.write({"d.yaml": deployment()})
    project.write({"kustomization.yaml": {"resources": [OURS, "d.yaml"], "patches": [merge(TINY, "backup-operator")]}})
    assert len(known(project)) == 1


@pytest.mark.parametrize(
    ("inner", "outer"),
    [
        (merge(TINY), merge(SIZED)),
        (merge(TINY, "controller-manager"), merge(SIZED)),
        (merge(TINY), operation(f"{FIRST}/resources", SIZED["resources"])),
        (operation(f"{FIRST}/resources", TINY["resources"]), merge(SIZED)),
        (operation(f"{FIRST}/resources", TINY["resources"], name=".*-manager"), merge(SIZED)),
    ],
)
def test_an_outer_overlay_has_the_last_word(project, inner, outer):
    project.write({"base/kustomization.yaml": {"resources": [OURS], "patches": [inner]}})
    project.write({"prod/kustomization.yaml": {"resources": ["../base"], "patches": [outer]}})
    assert [each["requests.cpu"] for each in known(project)] == [1]


def test_an_added_flag_or_variable_hides_no_others(project):
    flag = operation(f"{FIRST}/args/-", "--leader-elect-renew-deadline=3s")
    (facts,) = known(based_on(project, OURS, merge({"env": [{"name": "A", "value": "b"}]}), flag))
    assert (facts["election.renew"], facts["election.lease"]) == (3, "unknown")


def test_fix_edits_the_patch(project):
    patch = merge({"resources": {"requests": {"cpu": "1m"}, "limits": {"cpu": 1}}})["patch"]
    project.write({"small.yaml": patch, ".opvitals.yaml": MEMORY_SIZES})
    based_on(project, OURS, {"path": "small.yaml"}).run("fix")
    assert project.read("small.yaml") == patch.replace("1m", "100m")


def flux(url, path, **spec):
    source = {"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "GitRepository", "metadata": {"name": "up"}}
    kustomization = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "metadata": {"name": "k"}}
    spec |= {"path": path, "sourceRef": {"kind": "GitRepository", "name": "up"}}
    return {
        "source.yaml": source | {"spec": {"url": url, "ref": {"tag": "v3.0.0"}}},
        "k.yaml": kustomization | {"spec": spec},
    }


def argo(url, path, **options):
    source = {"repoURL": url, "path": path, "targetRevision": "v3.0.0", "kustomize": options}
    head = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "k"}}
    return {"k.yaml": head | {"spec": {"source": source}}}


@pytest.mark.parametrize("deployer", [flux, argo])
def test_a_folder_in_another_repository_is_a_remote_base(project, deployer):
    project.write(deployer("https://github.com/example/backup.git", "./config/default", patches=[merge(TINY)]))
    assert [each.partition(":")[0] for each in project.scan().problems] == ["resources/requests-too-small k.yaml"]
    project.write(deployer("https://github.com/argoproj/argo-cd.git", "manifests/cluster-install"))
    assert {(each["product"], each["version"]) for each in known(project)} == {("argo-cd", "3.0.0")}


@pytest.mark.parametrize(
    ("end", "is_quiet"),
    [
        ("deploy/crds.yaml", True),
        ("backup-1.4.0-crds.yaml", True),
        ("config/crd/bases/example.com_backups.yaml", True),
        ("docs/grafana-dashboard.json", True),
        ("deploy/rbac.yaml", True),
        ("install-with-crds.yaml", False),
        ("examples/crd/operator.yaml", False),
        ("deploy/dashboard.yaml", False),
        ("config/crd", False),
    ],
)
def test_a_file_that_evidently_holds_no_workload_is_no_gap(project, end, is_quiet):
    based_on(project, f"https://raw.githubusercontent.com/example/backup/v1.4.0/{end}")
    assert project.scan("--strict").code == (0 if is_quiet else 1)


@pytest.mark.parametrize(
    ("url", "name"),
    [
        (OURS, "backup"),
        ("github.com/minio/operator?ref=v5.0.15", "minio-operator"),
        ("https://user:secret@example.com:8443/team/tools/backup.git//deploy?ref=main", "backup"),
        ("https://dev.azure.com/example/platform/_git/backup/config", "backup"),
        ("https://github.com/example/gitops-catalog/backup/operator/overlays/latest", "backup"),
        ("https://example.com/downloads/backup/1.4.0/operator.yaml", "backup"),
        ("https://backup.example/install/latest?namespace=ops", "backup"),
    ],
)
def test_a_base_is_listed_under_the_name_that_a_person_would_use(project, url, name):
    assert based_on(project, url).scan().states == [f"{name} unchecked"]


def test_a_base_is_listed_once_whatever_is_known_of_it(project):
    assert based_on(project, ARGO).scan().states == ["argo-cd partial"]
    assert based_on(project, OURS, merge(SIZED)).scan().states == ["backup partial"]
    assert based_on(project, OURS, merge(SIZED, "shop", "shop")).scan().states == ["backup unchecked"]


@pytest.mark.parametrize(("url", "name"), [(ARGO, "argo-cd"), (OURS, "backup")])
def test_the_configuration_closes_it_by_that_name(project, url, name):
    project.write({".opvitals.yaml": {"version": 1, "controllers": [{"match": name, "controller": False}]}})
    assert based_on(project, url, merge(TINY)).scan("--strict").code == 0


def test_each_patch_file_of_a_base_leads_the_hook_to_all_of_it(project):
    names = ("argocd-server", "argocd-repo-server")
    project.write({f"{name}.yaml": merge(SIZED, name, name)["patch"] for name in names})
    report = based_on(project, ARGO, *({"path": f"{name}.yaml"} for name in names)).scan()
    assert (len(report.findings), report.states) == (3, ["argo-cd partial"])
