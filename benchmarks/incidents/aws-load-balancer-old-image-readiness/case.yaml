source: https://github.com/aws/eks-charts/issues/1058
controller: aws-load-balancer-controller v2.4.2
family: probes
form: Helm values and install script
origin: user report
cause: Charts from 1.7 add a readiness probe that images before v2.7.0 do not serve, and the values pinned v2.4.2.
cure: Chart 1.6.2. The reporter confirms that raising image.tag works too.
field: chart version against values image.tag
symptom: Both pods stay 0/1 Running, and the webhook service has no endpoints.
assumed: From the comment of 2024-04-17, which says only ">= 1.7"; 1.7.2, the script, the namespace and the cluster name are assumed. Pull request 3559 of kubernetes-sigs/aws-load-balancer-controller confirms the cause.
written: model
labelled: model
