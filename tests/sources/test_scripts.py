import pytest
from harness import karpenter_values
from repository import change

INSTALL = "helm upgrade --install nodes oci://public.ecr.aws/karpenter/karpenter --version 1.8.0"
SMALL = "resources/requests-too-small small.yaml:4"


def scripted(project, script, name="install.sh"):
    return project.write({name: script, "small.yaml": karpenter_values("5m"), "large.yaml": karpenter_values(2)})


def resource_problems(project):
    return [each for each in project.scan().problems if each.startswith("resources/")]


@pytest.mark.parametrize(
    "script",
    [
        f"{INSTALL} -f large.yaml -f small.yaml",
        f"{INSTALL} \\\n  --values=large.yaml \\\n  --values ./small.yaml --wait # the last wins",
        f'{INSTALL} -f large.yaml -f "$(dirname "$0")/small.yaml" --set colour=#fff && echo done',
        f"SIZE=small\nif true; then\n  {INSTALL} -f large.yaml -f $SIZE.yaml --set token=$(cat a | tr b c)\nfi",
        f"{INSTALL} \\\r\n  -f large.yaml -f small.yaml\r\n",
    ],
)
def test_a_command_names_the_chart_its_version_and_the_order_of_the_files(project, script):
    assert resource_problems(scripted(project, script)) == [SMALL]
    assert project.facts()["version"] == "1.8.0"


@pytest.mark.parametrize(
    "script",
    [
        f"# {INSTALL} -f small.yaml",
        f"echo {INSTALL} -f small.yaml",
        f"{INSTALL} -f small.yaml --reuse-values",
        f"{INSTALL} -f small.yaml -f secrets.yaml",
        f'{INSTALL} -f small.yaml "$@"',
        f"{INSTALL} -f small.yaml --set $MORE",
        f"{INSTALL} -f small.yaml --set 'a=b",
        f"{INSTALL} -f small.yaml -f ../../../../../../../../etc/hostname",
        f"SIZE=small\n[ $1 ] && SIZE=large\n{INSTALL} -f $SIZE.yaml",
        "helm install nodes ./karpenter --version 1.8.0 -f small.yaml",
    ],
)
def test_a_command_that_is_not_understood_changes_nothing(project, script):
    without = scripted(project, "").scan().data
    report = scripted(project, script).scan().data
    assert (report["findings"], report["coverage"]) == (without["findings"], without["coverage"])


def test_set_wins_and_is_reported_in_the_script_but_never_edited(project):
    script = f"#!/bin/sh\n{INSTALL} -f large.yaml -f small.yaml --set controller.resources.requests.cpu="
    assert resource_problems(scripted(project, f"{script}2")) == []
    assert resource_problems(scripted(project, f"{script}$CPU")) == []
    assert resource_problems(scripted(project, f"{script}7m")) == ["resources/requests-too-small install.sh:2"]
    assert project.run("fix").code != 2
    assert project.read("install.sh") == f"{script}7m"


def test_a_comment_in_the_script_accepts_a_finding(project):
    command = f"{INSTALL} -f large.yaml -f small.yaml --set controller.resources.requests.cpu=7m"
    comment = "# opvitals: ignore[resources/requests-too-small] a test cluster"
    assert resource_problems(scripted(project, f"{comment}\n{command}\n")) == []


def test_a_finding_keeps_the_fingerprint_that_it_had_without_the_script(project):
    project.write({"karpenter/values.yaml": karpenter_values("5m")})
    (before,) = project.scan().of("resources/")
    (after,) = project.write({"up.sh": f"{INSTALL} -n nodes -f karpenter/values.yaml"}).scan().of("resources/")
    assert after["fingerprint"] == before["fingerprint"]


def test_a_change_to_the_script_alone_is_seen(project):
    before = {"small.yaml": karpenter_values("5m"), "large.yaml": karpenter_values(2)}
    before["up.sh"] = f"{INSTALL} -f small.yaml -f large.yaml"
    assert change(project, before, {"up.sh": f"{INSTALL} -f large.yaml -f small.yaml"}).code == 1


def test_the_configuration_wins_over_the_script(project):
    project.write({"install.sh": f"{INSTALL} -f small.yaml", "small.yaml": karpenter_values("5m")})
    assert project.facts("--chart", "karpenter@1.5.0")["version"] == "1.5.0"


@pytest.mark.parametrize(
    ("first", "between", "second", "findings"),
    [
        ("-n edge", "", "-n edge", 2),
        ("-n edge", "", "-n edge --set controller.electionID=inner", 0),
        ("-n edge", "", "-n inner", 0),
        ("-n $ONE", "", "-n $OTHER", 0),
        ("--kube-context one", "", "--kube-context other", 0),
        ("-n edge", "kubectl config use-context other", "-n edge", 0),
    ],
)
def test_two_releases_of_one_script_may_share_a_lock(project, first, between, second, findings):
    chart = "nginx/ingress-nginx --version 4.0.15"
    lines = [
        "helm repo add nginx https://kubernetes.github.io/ingress-nginx",
        f"helm install outer {chart} -f outer.yaml {first}",
        between,
        f"helm install inner {chart} -f inner.yaml {second}",
    ]
    project.write({f"{name}.yaml": {"controller": {"ingressClass": name}} for name in ("outer", "inner")})
    assert len(project.write({"up.sh": "\n".join(lines)}).scan().of("leader-election/lock-shared")) == findings


@pytest.mark.parametrize(("name", "problems"), [("install.sh", [SMALL]), ("other.sh", [])])
def test_the_hook_judges_a_changed_script_by_what_it_installs(project, name, problems):
    scripted(project, f"{INSTALL} -f small.yaml").write({"other.sh": 'case $1 in\n  a) echo "kind: {" ;;\nesac\n'})
    assert project.scan("--context", ".", name).problems == problems


@pytest.mark.parametrize("flag", ["--set", "--set-string"])
def test_the_cure_for_a_value_in_the_script_names_the_charts_key(project, flag):
    report = scripted(project, f"{INSTALL} -f large.yaml {flag} controller.resources.requests.cpu=5m").scan()
    assert report.of("resources/requests-too-small")[0]["cure"] == "Set controller.resources.requests.cpu to 1."


def test_a_block_that_the_script_deletes_is_not_given_a_size(project):
    report = scripted(project, f"{INSTALL} -f large.yaml --set controller.resources=null").scan()
    assert "resources.requests.cpu to 1" in report.of("resources/requests-missing")[0]["cure"]
