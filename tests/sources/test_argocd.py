from harness import application, block, deployment, karpenter_values

SMALL = "resources/requests-too-small"
HEAD = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: nodes}\nspec:\n"


def test_a_values_string_counts_only_without_a_values_object(project):
    string = "values: |\n" + block(karpenter_values("100m"), 2)
    assert project.write({"a.yaml": application(string)}).scan().problems == [f"{SMALL} a.yaml:15"]
    both = string + "valuesObject: {replicas: 2}"
    assert project.write({"a.yaml": application(both)}).scan().problems == ["resources/requests-missing a.yaml:17"]


def test_parameters_win(project):
    helm = "parameters:\n  - name: controller.resources.requests.cpu\n    value: 100m\nvaluesObject:\n"
    assert project.write({"a.yaml": application(helm + block(karpenter_values(1), 2))}).scan().problems == [
        f"{SMALL} a.yaml:13"
    ]


def multi_source(*files):
    paths = ", ".join(f"$repo/{file}" for file in files)
    chart = f"{{chart: karpenter, targetRevision: 1.8.0, helm: {{valueFiles: [{paths}]}}}}"
    return f"{HEAD}  sources:\n    - {chart}\n    - {{repoURL: 'https://example.com/fleet', ref: repo}}\n"


def test_value_files_from_another_source(project):
    project.write({"a.yaml": multi_source("env/one.yaml"), "env/one.yaml": karpenter_values("100m")})
    assert project.scan().problems == project.scan("a.yaml").problems == [f"{SMALL} env/one.yaml:4"]


def test_what_every_cluster_lacks_is_one_finding_in_the_shared_file(project):
    for n in range(10):
        project.write(
            {f"apps/{n}.yaml": multi_source("env/base.yaml", f"env/{n}.yaml"), f"env/{n}.yaml": "replicas: 2"}
        )
    assert project.write({"env/base.yaml": "logLevel: info"}).scan().problems == [
        "resources/requests-missing env/base.yaml:1"
    ]


def test_a_missing_value_file_is_reported_at_the_reference(project):
    report = project.write({"a.yaml": multi_source("env/gone.yaml"), "env/other.txt": ""}).scan()
    assert report.problems == ["input/broken-reference a.yaml:6"]
    assert "resources/requests-missing" in report.undecided


def test_a_value_file_of_another_repository_is_only_undecided(project):
    assert project.write({"a.yaml": multi_source("elsewhere/values.yaml")}).scan().problems == []


def test_a_chart_in_the_same_repository(project):
    project.write(
        {
            "a.yaml": f"{HEAD}  source: {{path: nodes, helm: {{valueFiles: [eu.yaml]}}}}\n",
            "nodes/Chart.yaml": "name: nodes\ndependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://a'}]",
            "nodes/values.yaml": "karpenter:\n" + block(karpenter_values(1), 2),
            "nodes/eu.yaml": "karpenter:\n" + block(karpenter_values("100m"), 2),
        }
    )
    report = project.scan()
    assert (report.problems, report.of("crd/")) == ([f"{SMALL} nodes/eu.yaml:5"], [])


def test_a_folder_with_an_image_override(project):
    source = "  source: {path: app, kustomize: {images: ['example.com/backup-operator:2.0.0']}}\n"
    project.write(
        {"a.yaml": HEAD + source, "app/kustomization.yaml": "resources: [d.yaml]", "app/d.yaml": deployment()}
    )
    assert project.facts()["version"] == "2.0.0"


def application_set(generator):
    return f"""
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {{name: nodes}}
        spec:
          generators:
            - {generator}
          template:
            spec:
              destination: {{name: '{{{{cluster}}}}'}}
              source:
                chart: karpenter
                targetRevision: 1.8.0
                helm:
                  valuesObject:
                    controller: {{resources: {{requests: {{cpu: '{{{{ .cpu }}}}', memory: 1Gi}}}}}}
    """


def test_a_list_generator_fills_the_template_and_holds_the_finding(project):
    report = project.write(
        {"s.yaml": application_set("list: {elements: [{cluster: a, cpu: 1}, {cluster: b, cpu: 100m}]}")}
    ).scan()
    assert (report.problems, report.summary["controllers"]) == ([f"{SMALL} s.yaml:6"], 2)


def test_other_generators_leave_exactly_their_parameters_unknown(project):
    facts = project.write({"s.yaml": application_set("clusters: {}")}).facts()
    assert (facts["requests.cpu"], facts["requests.memory"]) == ("unknown", 2**30)


def test_a_generators_own_values_are_known_unless_a_merge_may_override_them(project):
    def cpu(override):
        generator = (
            f"merge: {{generators: [{{clusters: {{values: {{cpu: '2'}}}}}}, {{clusters: {{values: {override}}}}}]}}"
        )
        return project.write({"s.yaml": application_set(generator).replace(".cpu", "values.cpu")}).facts()[
            "requests.cpu"
        ]

    assert (cpu("{other: a}"), cpu("{cpu: '3'}")) == (2, "unknown")
