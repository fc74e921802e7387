title: The image tag is overridden but the chart's digest stays
severity: warning
subject: installation
when: image.stale_digest
at: image.tag
message: The tag of {name} is set to {image.tag}, but the chart still pins its own digest. The digest picks the image, so {version} runs.
cure: Change the chart's version instead, or set the digest beside the tag to that release's or to "".
help: With both a tag and a digest, the container runtime ignores the tag. The pod then shows a version that is not the one running.
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter
      targetRevision: 1.7.0
      helm:
        valuesObject:
          controller:
            image:
              tag: 1.8.0
cases:
  - {expect: fail, line: 13, says: so 1.7.0 runs}
  - {expect: pass, edit: [1.7.0, 1.8.0]}
  - {expect: pass, edit: ["tag: 1.8.0", "tag: 1.8.0\n            digest: ''"]}
