"""Generated kustomize trees and Helm values, with controllers whose settings range from starved to generous."""

import yaml
from harness import AWX, program

CERT_MANAGER = "quay.io/jetstack/cert-manager-controller:v1.18.2"
ESO = "ghcr.io/external-secrets/external-secrets:v2.8.0"
IMAGES = {"awx": AWX, "eso": ESO, "karpenter": "public.ecr.aws/karpenter/controller:1.8.0", "web": "nginx:1.27"}
# The switch, the prefix of the timing flags, and the binary's default for each.
ELECTIONS = {
    AWX: ("--leader-elect", "--leader-elect-", {"lease-duration": 15, "renew-deadline": 10}),
    ESO: ("--enable-leader-election", "--leader-election-", {"lease-duration": 15, "renew-deadline": 10, "retry-period": 2}),
    CERT_MANAGER: ("--leader-elect", "--leader-election-", {"lease-duration": 60, "renew-deadline": 40, "retry-period": 15}),
}  # fmt: skip
TIMINGS = {
    "lease-duration": ["8s", "15s", "30000ms", "1m30s", "2m", "0.1h"],
    "renew-deadline": ["3s", "10s", "12500ms", "25s", "1m"],
    "retry-period": ["500ms", "2s", "9s", "26s"],
}
SIZES = {
    "requests": {"cpu": ["5m", "50m", 0.05, "0.25", 1, "1500m", 4], "memory": ["16Mi", "50M", "0.5Gi", 268435456, "3G"]},
    "limits": {"cpu": ["60m", 0.15, "300m", "2", 8], "memory": ["48Mi", "128Mi", "129e6", "700Mi", "4Gi"]},
}  # fmt: skip
PROBE = {"timeoutSeconds": [1, 2, 4, 30], "periodSeconds": [1, 5, 60], "failureThreshold": [1, 2, 12], "initialDelaySeconds": [0, 5, 120]}  # fmt: skip
PROBES = ["livenessProbe", "readinessProbe", "startupProbe"]
CONTAINER = "/spec/template/spec/containers/0"


def some(rng, shape, share=0.6):
    if isinstance(shape, list):
        return rng.choice(shape)
    return {key: some(rng, inner, share) for key, inner in shape.items() if rng.random() < share}


def arguments(rng, image):
    switch, prefix, defaults = ELECTIONS[image]
    words = [rng.choice([switch, f"{switch}=true"])]
    for name in rng.choices(list(defaults), k=rng.randint(0, 3)):
        value = rng.choice(TIMINGS[name])
        words += rng.choice([[f"{prefix}{name}={value}"], [prefix + name, value]])
    return words


def probes(rng, share):
    return {probe: {"tcpSocket": {"port": 80}, **some(rng, PROBE)} for probe in PROBES if rng.random() < share}


def workload(name, container):
    metadata = {"name": name, "labels": {"tier": "app" if name == "web" else "platform"}}
    spec = {"template": {"spec": {"containers": [{"name": "main", **container}]}}}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}


def original(rng, name):
    container = {"image": IMAGES[name], "resources": some(rng, SIZES, 0.7)} | probes(rng, 0.7)
    return workload(name, container | ({"args": arguments(rng, IMAGES[name])} if IMAGES[name] in ELECTIONS else {}))


def patch(rng):
    """Its content and its target."""
    name = rng.choice(list(IMAGES))
    shared = [{}, {"labelSelector": "tier=platform"}, {"name": "awx|web"}, {"name": "eso|karpenter"}]
    target = rng.choice([{"name": name}, rng.choice(shared)])
    fields = some(rng, {"resources": SIZES}) | probes(rng, 0.35) or {"resources": {}}
    operations = [{"op": "add", "path": f"{CONTAINER}/{key}", "value": value} for key, value in fields.items()]
    if target == {"name": name} and IMAGES[name] in ELECTIONS and rng.random() < 0.6:
        fields["args"] = arguments(rng, IMAGES[name])
        operations += [{"op": "add", "path": f"{CONTAINER}/args/-", "value": word} for word in fields["args"]]
    if rng.random() < 0.15:
        fields["resources"] = rng.choice([None, {"requests": None}, {"$patch": "replace", **some(rng, SIZES)}])
    if rng.random() < 0.25:
        kind = rng.choice(list(SIZES))
        added = {"op": "add", "path": f"{CONTAINER}/resources", "value": some(rng, SIZES, 1)}
        later = [
            {"op": "remove", "path": f"{CONTAINER}/resources/{kind}"},
            {"op": "replace", "path": f"{CONTAINER}/resources/{kind}/cpu", "value": rng.choice(SIZES[kind]["cpu"])},
            {"op": "test", "path": f"{CONTAINER}/resources/{kind}/memory", "value": added["value"][kind]["memory"]},
            {"op": "copy", "from": f"{CONTAINER}/resources/limits", "path": f"{CONTAINER}/resources/requests"},
        ]
        operations += [added, rng.choice(later)]
    strategic = workload(name, fields) | {"metadata": {"name": name}}
    return rng.choice([strategic, operations]), {"kind": "Deployment", **target}


def patches(rng, folder, files, most):
    entries = []
    for index in range(rng.randint(0, most)):
        content, target = patch(rng)
        text = yaml.safe_dump(content, default_flow_style=rng.choice([False, None]), sort_keys=False)
        entry = rng.choice([{"patch": text}, {"path": f"patch-{index}.yaml"}])
        if "path" in entry:
            files[f"{folder}/{entry['path']}"] = text
        names_itself = isinstance(content, dict) and target.get("name") == content["metadata"]["name"]
        entries.append(entry if names_itself else entry | {"target": target})
    return {"patches": entries}


class Dumper(yaml.SafeDumper):
    """Writes an inline patch as a block, as people do."""

    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def kustomize_tree(rng, _):
    """The files, the arguments of `fix`, and the commands that build what is deployed."""
    files = {f"base/{name}.yaml": original(rng, name) for name in IMAGES}
    component = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component", "commonAnnotations": {"a": "b"}}
    folders = {"base": {"resources": [f"{name}.yaml" for name in IMAGES]} | patches(rng, "base", files, 1)}
    overlays = ["dev", "stage", "prod"][: rng.randint(1, 3)]
    for name in overlays:
        folders[name] = {"resources": ["../base"], "namespace": name} | patches(rng, name, files, 3)
        if rng.random() < 0.4:
            folders["part"] = folders.get("part") or component | patches(rng, "part", files, 2)
            folders[name]["components"] = ["../part"]
    files |= {f"{name}/kustomization.yaml": yaml.dump(content, Dumper=Dumper) for name, content in folders.items()}
    return files, rng.choice([[], [], overlays[:1]]), [[program("kustomize"), "build", name] for name in overlays]


# cert-manager's values for its controller, as its chart passes them on.
TEMPLATE = """\
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  template:
    spec:
      containers:
        - image: {{ .Values.testImage }}
          resources: {{ toJson .Values.resources }}
          livenessProbe: {{ toJson .Values.livenessProbe }}
          args:
            {{- range $key, $value := (.Values.global).leaderElection }}
            {{- if $value }}
            - --leader-election-{{ kebabcase $key }}={{ $value }}
            {{- end }}
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ . }}
            {{- end }}
"""
CHART_PROBE = {
    "tcpSocket": {"port": 80},
    "initialDelaySeconds": 10,
    "periodSeconds": 10,
    "timeoutSeconds": 15,
    "failureThreshold": 8,
}
ELECTION = dict(zip(["leaseDuration", "renewDeadline", "retryPeriod"], TIMINGS.values(), strict=True))


def layer(rng):
    values = some(rng, {"resources": SIZES, "livenessProbe": PROBE, "global": {"leaderElection": ELECTION}}, 0.7)
    if rng.random() < 0.3:
        values["extraArgs"] = arguments(rng, CERT_MANAGER)
    if rng.random() < 0.15:
        values |= rng.choice([{"resources": {"requests": None}}, {"livenessProbe": {"timeoutSeconds": None}}])
    return yaml.safe_dump(values, default_flow_style=rng.choice([False, None]))


def helm_values(rng, chart):
    (chart / "templates").mkdir(parents=True, exist_ok=True)
    (chart / "Chart.yaml").write_text("{apiVersion: v2, name: cert-manager, version: 1.18.2}")
    (chart / "values.yaml").write_text(yaml.safe_dump({"resources": {}, "livenessProbe": CHART_PROBE}))
    (chart / "templates/d.yaml").write_text(TEMPLATE)
    stacks = {name: ["common.yaml", f"{name}.yaml"] for name in ["dev", "stage", "prod"][: rng.randint(1, 3)]}
    files = {path: layer(rng) for paths in stacks.values() for path in paths}
    if rng.random() < 0.4:
        # No election settings, which would make a controller of the ordinary release.
        files["sizes.yaml"] = some(rng, {"resources": SIZES, "livenessProbe": PROBE}, 0.8)
        stacks["dev"].insert(rng.randint(0, 2), "sizes.yaml")
        stacks["web"] = ["sizes.yaml"]
    flags = {name: [word for path in paths for word in ("-f", path)] for name, paths in stacks.items()}
    commands = [
        [program("helm"), "template", name, chart, *flags[name], f"--set=testImage={IMAGES.get(name, CERT_MANAGER)}"]
        for name in stacks
    ]
    if len(stacks) == 1:
        return files, ["--chart", "cert-manager@1.18.2", *flags["dev"]], commands
    charts = dict.fromkeys(stacks, "jetstack/cert-manager") | {"web": "shop/web"}
    releases = [
        {"name": name, "namespace": name, "chart": charts[name], "version": "1.18.2", "values": paths}
        for name, paths in stacks.items()
    ]
    return files | {"helmfile.yaml": {"releases": releases}}, [], commands
