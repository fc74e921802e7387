variable "cluster_id" {
  type = string
}

variable "flux_enabled" {
  default = true
}

variable "flux_helm_operator_version" {
  default = "1.2.0"
}

resource "kubernetes_namespace" "flux" {
  count = var.flux_enabled ? 1 : 0

  metadata {
    name = "flux"
  }
}

resource "null_resource" "apply_flux_helm_operator_crd" {
  count      = var.flux_enabled ? 1 : 0
  depends_on = [kubernetes_namespace.flux]

  triggers = {
    cluster_updated              = var.cluster_id
    kubernetes_namespace_updated = kubernetes_namespace.flux[0].metadata[0].name
  }

  provisioner "local-exec" {
    command = "kubectl apply -f https://raw.githubusercontent.com/fluxcd/helm-operator/${var.flux_helm_operator_version}/deploy/crds.yaml"
  }
}

resource "helm_release" "flux_helm_operator" {
  count      = var.flux_enabled ? 1 : 0
  name       = "helm-operator"
  namespace  = "flux"
  repository = "https://charts.fluxcd.io"
  chart      = "helm-operator"
  version    = var.flux_helm_operator_version

  set {
    name  = "helm.versions"
    value = "v2\\,v3"
  }
}
