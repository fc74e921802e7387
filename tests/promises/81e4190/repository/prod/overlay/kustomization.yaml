namePrefix: eu-
resources: [../base, tenants.yaml, tenant.yaml]
