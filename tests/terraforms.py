"""Terraform that several tests write."""

import re

from harness import block

TOO_SMALL = "resources/requests-too-small"


def release(body="", chart="karpenter", version="1.8.4"):
    """The version is on line 5, and `body` starts at line 7."""
    text = f"""\
resource "helm_release" "{chart}" {{
  name       = "{chart}"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "{chart}"
  version    = "{version}"
"""
    # A plain heredoc keeps its own margin.
    lines = f"  {body}\n" if re.search(r"<<\w", body) else block(body, 2)
    return f"{text}\n{lines}}}\n" if body else f"{text}}}\n"


def heredoc(text):
    return f"values = [<<-EOT\n{block(text, 2)}EOT\n]"


def sized(cpu='"100m"'):
    return f'values = [yamlencode({{ controller = {{ resources = {{ requests = {{ cpu = {cpu}, memory = "1Gi" }} }} }} }})]'


def too_small(project, *arguments):
    """Where the findings are. There must be no other error or warning."""
    return [each.removeprefix(f"{TOO_SMALL} ") for each in project.scan(*arguments).problems]
