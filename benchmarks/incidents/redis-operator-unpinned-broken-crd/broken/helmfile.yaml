repositories:
  - name: redis-operator
    url: https://spotahome.github.io/redis-operator
releases:
  - name: redis-operator
    namespace: redis-operator
    chart: redis-operator/redis-operator
    values:
      - values.yaml
