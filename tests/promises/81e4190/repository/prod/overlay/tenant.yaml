apiVersion: tenants.example.com/v1
kind: Tenant
metadata: {name: shop}
spec: {qouta: 3}
