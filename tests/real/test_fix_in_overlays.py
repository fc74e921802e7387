"""An edit that suits one overlay must not harm another, as kustomize builds them."""

import json
import subprocess

import yaml
from harness import AWX, SIZED, deployment, program

STARVED = deployment("resources: {requests: {cpu: 20m, memory: 1Gi}}")
SHOP = deployment("resources: {}", "example.com/shop:1.0.0", "shop").replace("      serviceAccountName: shop\n", "")


def patched(patch, resources="[a.yaml]"):
    return f"resources: {resources}\npatches: [{{target: {{kind: Deployment}}, patch: {json.dumps(patch)}}}]\n"


def built(folder="."):
    done = subprocess.run([program("kustomize"), "build", folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return next(
        d["spec"]["template"]["spec"]["containers"][0]
        for d in yaml.safe_load_all(done.stdout)
        if d["kind"] == "Deployment"
    )


def merge_patch(fields):
    return f"kind: Deployment\nmetadata: {{name: a}}\nspec: {{template: {{spec: {{containers: [{{name: manager, {fields}}}]}}}}}}"


def tree(base, prod):
    return {
        "base/a.yaml": base,
        "base/kustomization.yaml": "resources: [a.yaml]\n",
        "dev/kustomization.yaml": "resources: [../base]\n",
        "prod/kustomization.yaml": patched(prod, resources="[../base]"),
    }


def test_a_probe_of_one_overlay_is_not_half_written_into_the_base(project):
    run = project.write(
        tree(STARVED, merge_patch("livenessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 60}"))
    ).run("fix")
    assert "livenessProbe" not in built("dev"), run.out


def test_a_request_is_not_raised_above_a_limit_that_cannot_be_raised(project):
    files = tree(STARVED, merge_patch("resources: {limits: {cpu: 50m}}"))
    files["prod/b.yaml"] = SHOP
    files["prod/kustomization.yaml"] = files["prod/kustomization.yaml"].replace("[../base]", "[../base, b.yaml]")
    run = project.write(files).run("fix")
    assert built("prod")["resources"] != {"limits": {"cpu": "50m"}, "requests": {"cpu": "100m", "memory": "1Gi"}}, (
        run.out
    )


def test_replacing_a_null_does_not_bring_back_limits(project):
    base = deployment("resources: {limits: {cpu: 1, memory: 200Mi}}")
    run = project.write({"a.yaml": base, "kustomization.yaml": patched(merge_patch("resources: null"))}).run("fix")
    assert "limits" not in built().get("resources", {}), run.out


def test_the_reason_names_the_overlay_or_the_lowering(project):
    run = project.write(
        tree(deployment("resources: {requests: {memory: 1Gi}}"), merge_patch("resources: {limits: {cpu: 2}}"))
    ).run("fix")
    assert "lower" in run.out or "prod" in run.out, run.out


def test_a_request_is_not_raised_above_the_limit_of_an_overlay_out_of_view(project):
    run = project.write(tree(STARVED, merge_patch("resources: {limits: {cpu: 50m}}"))).run("fix", "dev")
    assert built("prod")["resources"] != {"limits": {"cpu": "50m"}, "requests": {"cpu": "100m", "memory": "1Gi"}}, (
        run.code,
        run.out,
    )


def test_a_probe_of_the_only_overlay_is_edited_where_it_is_written(project):
    files = tree(deployment(), merge_patch("livenessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 60}"))
    del files["dev/kustomization.yaml"]
    run = project.write(files).run("fix")
    assert "livenessProbe" not in built("base"), run.out


def test_a_renew_deadline_is_not_raised_past_the_lease_of_an_overlay_out_of_view(project):
    base = deployment(
        SIZED + "\nargs: [--leader-elect, --leader-elect-lease-duration=15s, --leader-elect-renew-deadline=10s]", AWX
    )
    prod = "- {op: add, path: /spec/template/spec/containers/0/args/-, value: --leader-elect-lease-duration=30s}"
    run = project.write(tree(base, prod)).run("fix", "dev")
    assert not project.scan("prod").of("leader-election/timings-refused"), (run.code, run.out)
