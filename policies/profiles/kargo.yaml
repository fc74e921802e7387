title: Kargo
sources:
  - "akuity/kargo v1.11.2: charts/kargo/templates (api, external-webhooks-server)"

# The chart's controllers are learned. These two watch objects as well, but only to answer requests.
components:
  api:
    title: Kargo API server
    role: server
    images: [akuity/kargo]
    container: api
  external-webhooks-server:
    title: Kargo external webhooks server
    role: server
    images: [akuity/kargo]
    argument: external-webhooks-server
