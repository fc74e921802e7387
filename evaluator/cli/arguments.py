"""The grammar of the command line."""

import sys
from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Callable
from functools import partial

from .. import __version__
from ..report.style import style_for


def parse(argv: list[str]) -> Namespace:
    """Only the command's own parser is built. Unlike a subparser, it takes paths and options in any order."""
    if not argv or argv[0] not in _COMMANDS:
        _top().parse_args(argv)
    purpose, add_options = _COMMANDS[argv[0]]
    description = f"{purpose[0].upper()}{purpose[1:]}."
    # To find the width itself, argparse imports shutil and three compression modules on every run.
    formatter = partial(HelpFormatter, width=(style_for(sys.stdout).width or 80) - 2)
    parser = ArgumentParser(
        f"opvitals {argv[0]}", description=description, formatter_class=formatter, allow_abbrev=False
    )
    add_options(parser)
    # Intermixed parsing forgets what -- means before Python 3.13.
    return parser.parse_args(argv[1:]) if "--" in argv else parser.parse_intermixed_args(argv[1:])


def _top() -> ArgumentParser:
    top = ArgumentParser(
        prog="opvitals",
        description="Offline checks that keep Kubernetes controllers from crash-looping.",
        epilog="Exit codes: 0, nothing to report; 1, findings; 2, bad usage, bad configuration or unreadable input.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"opvitals {__version__}")
    commands = top.add_subparsers(metavar="COMMAND", required=True)
    for name, (purpose, _) in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return top


def _scan(parser: ArgumentParser) -> None:
    add = parser.add_argument
    formats = ("text", "markdown", "sarif", "json", "github", "gitlab")
    add("--format", choices=formats, default="text", help="default: text")
    add("--output", metavar="FILE", help="write the report here; the text report still goes to the terminal")
    add("--since", metavar="REF", help="report only what changed between this git revision and the working tree")
    add("--pre-commit", action="store_true", help="as --since HEAD or pre-commit's --from-ref, without untracked files")
    _threshold(parser)
    add("--strict", action="store_true", help="undecided checks fail the run too")
    add(
        "-v",
        "--verbose",
        action="store_true",
        help="give every finding in full, and all that was not checked",
    )
    _inputs(parser)


def _fix(parser: ArgumentParser) -> None:
    parser.add_argument("--diff", action="store_true", help="print the changes and write nothing")
    _threshold(parser)
    _inputs(parser)


def _inventory(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="default: text")
    _inputs(parser)


def _diagnose(parser: ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="controller logs or `kubectl describe` output; - for standard input")
    _inputs(parser, default="none")


def _learn(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("charts", metavar="CHART", nargs="+", help="a chart's folder or .tgz package; give several versions at once")
    add("-f", "--values", metavar="FILE", action="append", default=[], help="values without which it does not render")
    add("--output", metavar="DIR", help="default: .opvitals/, which every command loads")
    instead = parser.add_argument_group("for those who write profiles").add_mutually_exclusive_group().add_argument
    instead("--compare", action="store_true", help="write nothing; compare what scans predict with Helm's render")
    instead(
        "--fingerprints", metavar="PROFILE", help="write this profile's CRD table; CHART is upstream's git checkout"
    )
    _policies(parser)


def _explain(parser: ArgumentParser) -> None:
    parser.add_argument("rule", metavar="RULE", nargs="?", help="a rule's id, or a family")
    _policies(parser)


def _test(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", help="default: your own policies, or else the built-in ones"
    )
    _policies(parser)


def _threshold(parser: ArgumentParser) -> None:
    choices = ("error", "warning", "note", "never")
    parser.add_argument(
        "--fail-on", choices=choices, default="warning", help="the lowest level that gives exit 1; default: warning"
    )


def _inputs(parser: ArgumentParser, default: str = ".") -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", help=f"files, folders, or - for standard input; default: {default}"
    )
    add = parser.add_argument_group("input").add_argument
    add("--chart", metavar="NAME[@VERSION]", default="", help="the chart that the values files belong to")
    add("-f", "--values", metavar="FILE", action="append", default=[], help="a values layer; repeat it as with helm")
    add("--render", action="store_true", help="render the charts that are on disk with Helm")
    add("--installed", metavar="FILE", action="append", default=[], help="an export of the cluster's CRDs")
    add("--observed", metavar="FILE", action="append", default=[], help="an export of pods, events or usage; repeat it")
    add("--context", metavar="DIR", help="also read DIR, but report only what involves a PATH")
    add("--stdin-name", metavar="PATH", help="the file that piped input is reported under")
    add("--baseline", metavar="FILE", help="default: .opvitals-baseline.yaml beside the configuration")
    _policies(parser, judges=True)


def _policies(parser: ArgumentParser, judges: bool = False) -> None:
    add = parser.add_argument_group("policy").add_argument
    if judges:
        add("--pedantic", action="store_true", help="give every finding the level that its rule states")
    add("--config", metavar="FILE", help="default: the nearest .opvitals.yaml, up to the root of the repository")
    add("--policies", metavar="DIR", action="append", default=[], help="a folder of your own rules and profiles")


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "scan": ("check manifests, Helm values, rendered charts and GitOps repositories", _scan),
    "fix": ("edit the files to cure what can be cured", _fix),
    "baseline": ("accept today's findings in .opvitals-baseline.yaml", _inputs),
    "inventory": ("list each controller and what it can survive", _inventory),
    "diagnose": ("go from a crash log to the rules and lines behind it", _diagnose),
    "learn": ("find out what a chart does with its values, so that scans can judge them", _learn),
    "explain": ("show one rule, or list them all", _explain),
    "test": ("run the cases in rule files", _test),
}
