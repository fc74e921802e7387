variable "keda_version" {
  default = "2.17.2"
}

locals {
  requests = { cpu = "500m", memory = "512Mi" }
}

resource "helm_release" "keda" {
  name       = "keda"
  namespace  = "keda"
  repository = "https://kedacore.github.io/charts"
  chart      = "keda"
  version    = var.keda_version

  values = [yamlencode({
    resources = {
      operator = { requests = local.requests }
    }
  })]
}
