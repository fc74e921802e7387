"""A rule's own page: for the terminal, for SARIF help and for docs/."""

from collections.abc import Iterator

from ..rules.cases import before_and_after
from ..rules.rule import Rule
from .style import Style


def _traits(rule: Rule) -> str:
    others = [level for level in rule.levels if level != rule.severity]
    severity = rule.severity + (f" (in some cases {' or '.join(others)})" if others else "")
    if rule.weighs and rule.severity == "warning":
        severity += ", or a note where the evidence earns no more"
    return f"Severity: {severity}." + (" `opvitals fix` can cure it." if rule.fix else "")


def _parameters(rule: Rule) -> str:
    return ", ".join(f"`{name}: {value}`" for name, value in rule.params.items())


def markdown(rule: Rule) -> str:
    blocks = [rule.help, _traits(rule) + (f" Parameters: {_parameters(rule)}." if rule.params else "")]
    for name, lines in before_and_after(rule):
        blocks.append("\n".join(["```diff", *([f"  # {name}"] if name != "example.yaml" else []), *lines, "```"]))
    if rule.references:
        blocks.append("\n".join(f"- <{url}>" for url in rule.references))
    return "\n\n".join(blocks)


def page(rule: Rule, style: Style) -> Iterator[str]:
    yield from (
        style.paint(f"{rule.id}: {rule.title}", "bold"),
        "",
        style.wrap(rule.help),
        "",
        style.wrap(_traits(rule)),
    )
    if rule.params:
        yield style.wrap(f"Parameters: {_parameters(rule).replace('`', '')}")
    for name, lines in before_and_after(rule):
        yield from ("", style.paint(f"{name}, before (-) and after (+)", "bold"))
        yield from ("  " + style.paint(line, {"-": "error", "+": "good"}.get(line[:1], "dim")) for line in lines)
    if rule.references:
        yield from ("", style.paint("Evidence", "bold"), *(f"  {url}" for url in rule.references))


def listing(rules: list[Rule], style: Style) -> Iterator[str]:
    width = max(len(rule.id) for rule in rules)
    for rule in rules:
        head = f"{rule.id:<{width}}  {style.paint(f'{rule.severity:<7}', rule.severity)}"
        fits = not style.width or width + 11 + len(rule.title) <= style.width
        yield f"{head}  {rule.title}" if fits else f"{head}\n{style.wrap(rule.title, '    ')}"
